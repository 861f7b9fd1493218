wk_module(check USES base assets entity fgd PRIVATE sim)
