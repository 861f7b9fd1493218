wk_module(host USES base assets world entity)
