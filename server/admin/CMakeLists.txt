wk_module(admin USES host PRIVATE event query secure sodium)
