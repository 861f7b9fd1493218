wk_module(secure USES base PRIVATE sodium)
