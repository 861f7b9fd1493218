wk_module(fgd USES base)
