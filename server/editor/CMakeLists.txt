wk_module(editor USES base assets entity mod PRIVATE sim)
