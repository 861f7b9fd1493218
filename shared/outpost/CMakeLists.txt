wk_module(outpost)
