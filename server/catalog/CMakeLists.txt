wk_module(catalog USES entity PRIVATE game)
