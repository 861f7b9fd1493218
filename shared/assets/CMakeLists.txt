wk_module(assets USES base PRIVATE mod png)
