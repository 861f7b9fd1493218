wk_module(nav USES world)
