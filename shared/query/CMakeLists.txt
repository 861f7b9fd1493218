wk_module(query USES base)
