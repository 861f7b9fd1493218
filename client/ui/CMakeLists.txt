wk_module(ui USES base render platform)
