wk_module(light USES base render world PRIVATE assets)
