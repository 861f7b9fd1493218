wk_module(host USES base assets world entity PRIVATE game mod net secure server_mod sim transfer)
