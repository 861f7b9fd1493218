wk_module(render USES base)
