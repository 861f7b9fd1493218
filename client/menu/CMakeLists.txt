wk_module(menu USES base app PRIVATE query)
