wk_module(support USES base cmocka)
