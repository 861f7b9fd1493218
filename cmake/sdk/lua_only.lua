---@meta
-- Welkin's Lua API, for the Lua language server.

--- The API. Naming something that it lacks is an error.
---@class wk
---@field side "server"|"client" Where this script is running
wk = {}

--- A vector. It cannot be changed; `+`, `-`, `*`, `/` and `==` work. Whatever takes one also takes `{x, y, z}`.
---@class wk.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(wk.Vec3): wk.Vec3
---@operator sub(wk.Vec3): wk.Vec3
---@operator mul(number): wk.Vec3
---@operator div(number): wk.Vec3
---@operator unm: wk.Vec3
local Vec3 = {}

--- Angles in degrees. They cannot be changed. Any function that takes them also takes `{pitch, yaw, roll}`.
---@class wk.Angles
---@field pitch number
---@field yaw number
---@field roll number

--- A colour, from 0 to 255. It cannot be changed. Any function that takes one also takes `{r, g, b}` or `{r, g, b, a}`.
---@class wk.Color
---@field r integer
---@field g integer
---@field b integer
---@field a integer

--- An entity. It has the built-in fields, its class's fields and its class's functions. It is safe to keep one:
--- once it is gone, `valid` is false, and using it otherwise is an error. On a client it is read-only.
---@class wk.Entity: wk.BuiltInFields
---@field valid boolean Whether it still exists here
---@field id integer As the console prints it
---@field classname string
---@field x number Of `origin`
---@field y number Of `origin`
---@field z number Of `origin`
---@field pitch number Of `angles`
---@field yaw number Of `angles`
---@field roll number Of `angles`
---@field [string] any
local Entity = {}

--- What `wk.class` returns. Give it any of the callbacks of `wk_class` as methods, and helpers of your own.
---@class wk.Class: wk.Entity
local Class = {}

--- (client) Called for each entity of the class in every frame that is drawn.
function Class:draw() end

--- (client) One of the replicated fields that the class declares has changed, or the entity has come into view.
---@param field string
function Class:changed(field) end

--- A class's fields, messages and commands as a list, and the members of `wk_class` below by name.
---@class wk.ClassOptions
---@field [integer] wk.Declaration
---@field extends? string Another class. Its own name extends the stock class of that name, and takes its place
---@field help? string
---@field flags? integer `wk.CLASS_AUTO` and its like, joined with a bitwise or
---@field scope? wk.Scope
---@field mins? wk.Vec3|number[] The box around the origin
---@field maxs? wk.Vec3|number[]
---@field color? wk.Color|number[] In the editor

--- Declares a class. On a client it only names the server's class, for `draw`, `changed` and helpers.
---@param name string
---@param options? wk.ClassOptions
---@return wk.Class
function wk.class(name, options) end

--- What the functions that declare fields, messages and commands return.
---@class wk.Declaration

--- A field. Declare one with `wk.bool`, `wk.int`, `wk.float`, `wk.moment` (a time), `wk.string`, `wk.vec3`,
--- `wk.angles`, `wk.color` or `wk.entity`; with `wk.target`, `wk.model`, `wk.sprite`, `wk.image`, `wk.sky`, `wk.sound`
--- or `wk.map` for a string that names one; or with `wk.inherit` to change a built-in or inherited field.
---@class wk.FieldOptions
---@field [1] string The name
---@field key? boolean A map key, listed in the FGD
---@field net? boolean Replicated to clients
---@field to_owner? boolean With `net`: only to the entity's owner
---@field to_team? boolean With `net`: only to the entity's team
---@field setting? boolean Follows the server setting of the same name
---@field init? any The default
---@field help? string One line for mappers
---@field min? number
---@field max? number
---@field precision? number The step in which it travels
---@field choices? table<integer,string> For an int that takes one of these values
---@field bits? table<integer,string> For an int that is a sum of these values

---@alias wk.Declarer fun(options: wk.FieldOptions): wk.Declaration

--- A message's fields as a list, and the members of `wk_message` below by name.
---@class wk.MessageOptions
---@field [integer] wk.Declaration
---@field help? string
---@field flags? integer `wk.TO_SERVER`, `wk.UNRELIABLE` and `wk.OWN_ONLY`, joined with a bitwise or
---@field rate? number How many a client may send a second; 20 by default

--- Declares a message, in a class's list.
---@param name string
---@param options? wk.MessageOptions
---@return wk.Declaration
function wk.message(name, options) end

--- Declares a server console command, in a class's list. It runs on the class's first entity.
---@param name string
---@param help string
---@param run fun(self:wk.Entity,arguments:string):string? Returns the answer, if any
---@return wk.Declaration
function wk.command(name, help, run) end

--- Handles a message where it arrives. `entity` is nil if it names none, or one that is hidden or gone. On the server
--- the message must be one that this mod's scripts declare, `sender` is the player, and `entities` all that it names.
---@param message string
---@param handler fun(entity:wk.Entity?,data:table,sender:wk.Entity,entities:wk.Entity[])
function wk.on(message, handler) end

--- (server) Sends a message when this tick ends. Returns false (cause logged) if it is too large.
---@param message string
---@param to? wk.Audience Everyone by default
---@param about? wk.Entity The entity that it names
---@param data? table Its fields; those left out have their defaults
---@return boolean
function wk.send(message, to, about, data) end

--- (client) Sends a message that was declared with `wk.TO_SERVER`. Returns false (cause logged) if it is refused.
---@param message string
---@param about? wk.Entity|wk.Entity[] The entities that it names
---@param data? table Its fields; those left out have their defaults
---@return boolean
function wk.send_to_server(message, about, data) end

--- The hooks of `wk_client_hooks`, as methods. The table is also the place for their state.
---@class wk.Hooks
---@field start? fun(self:wk.Hooks)
---@field stop? fun(self:wk.Hooks)
---@field update? fun(self:wk.Hooks,dt:number)
---@field draw? fun(self:wk.Hooks)
---@field action? fun(self:wk.Hooks,action:string,down:boolean):boolean?
---@field changed? fun(self:wk.Hooks,entity:wk.Entity,field:string)
---@field answer? fun(self:wk.Hooks,text:string)
---@field [string] any

--- Returns a new table for client hooks. On the server they are never called.
---@return wk.Hooks
function wk.hooks() end

--- Logs a warning. `print` logs an ordinary line.
---@param text string
function wk.warn(text) end

---@type wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer
wk.bool, wk.int, wk.float, wk.moment, wk.string, wk.vec3 = nil, nil, nil, nil, nil, nil
---@type wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer
wk.angles, wk.color, wk.entity, wk.target, wk.model, wk.sprite = nil, nil, nil, nil, nil, nil
---@type wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer, wk.Declarer
wk.image, wk.sky, wk.sound, wk.map, wk.inherit = nil, nil, nil, nil, nil
