wk_module(admin USES host PRIVATE event secure)
