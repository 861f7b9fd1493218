wk_module(assets USES base PRIVATE png)
