"""What is in each of the gallery's bays. A function's name is its label's title."""

from collections.abc import Callable

from gallery_frame import BAY_DEPTH, Bay

Builder = Callable[[Bay], None]
BAYS: list[tuple[str, Builder]] = []
MOUND = "terrain/mound.png"
LEAF = ((-64, 124, 0), (64, 132, 128))


def exhibit(hint: str) -> Callable[[Builder], None]:
    return lambda build: BAYS.append((hint, build))


@exhibit("Walk into it")
def func_door(bay: Bay) -> None:
    bay.doorway()
    bay.solid("func_door", ((-64, 124, 0), (0, 132, 128), "door"), angle=bay.yaw(180), lip=10)
    bay.solid("func_door", ((0, 124, 0), (64, 132, 128), "door"), angle=bay.yaw(0), lip=10)


@exhibit("It swings away from you")
def func_door_rotating(bay: Bay) -> None:
    bay.doorway()
    bay.solid("func_door_rotating", (*LEAF, "door"), ((-64, 124, 0), (-56, 132, 128), "origin"), speed=120)


@exhibit("The use key switches a light")
def func_button(bay: Bay) -> None:
    bay.button("button_light", wait=0.3)
    bay.switched_light("button_light", "80 255 120")


@exhibit("Step on")
def func_plat(bay: Bay) -> None:
    bay.ledge()
    bay.solid("func_plat", ((-48, 96, 128), (48, 192, 144), "hazard"), height=136)


@exhibit("It follows path_corner entities")
def func_train(bay: Bay) -> None:
    corners = [(-70, 60, 8), (70, 60, 8), (70, 200, 90), (-70, 200, 90)]
    bay.solid("func_train", ((-110, 20, 0), (-30, 100, 16), "hazard"), target="stop0", speed=70)
    for index, place in enumerate(corners):
        bay.point("path_corner", place, targetname=f"stop{index}", target=f"stop{(index + 1) % 4}", wait=0.5)


@exhibit("It carries you round")
def func_rotating(bay: Bay) -> None:
    arms = [((-96, 104, 0), (96, 152, 12), "hazard"), ((-24, 32, 0), (24, 224, 11), "hazard")]
    bay.solid("func_rotating", *arms, ((-8, 120, 0), (8, 136, 12), "origin"), speed=40, spawnflags=1)


@exhibit("Strike it with the use key")
def func_breakable(bay: Bay) -> None:
    for left, base in ((-64, 0), (0, 0), (0, 64)):
        bay.solid("func_breakable", ((left, 128, base), (left + 64, 192, base + 64), "crate"), health=40)


@exhibit("Walk into it to climb")
def func_ladder(bay: Bay) -> None:
    bay.ledge()
    for rung in range(12, 144, 16):
        bay.wall((-20, 188, rung), (20, 192, rung + 4), "hazard")
    bay.solid("func_ladder", ((-24, 180, 0), (24, 192, 148), "trigger"))


@exhibit("Swim, and jump to climb out")
def func_water(bay: Bay) -> None:
    bay.has_floor = False
    bay.wall((-128, 0, -144), (128, BAY_DEPTH, -128), "deck")
    bay.wall((-128, 0, -128), (128, 32, 0), "concrete")
    bay.wall((-128, 32, -128), (-112, BAY_DEPTH, 0), "concrete")
    bay.wall((112, 32, -128), (128, BAY_DEPTH, 0), "concrete")
    bay.solid("func_water", ((-112, 32, -128), (112, BAY_DEPTH, -8), "!water"), rendermode=2, renderamt=150)


@exhibit("Solid, and here drawn as glass")
def func_wall(bay: Bay) -> None:
    bay.doorway()
    bay.solid("func_wall", (*LEAF, "screen"), rendermode=2, renderamt=110)


@exhibit("Walk through it")
def func_illusionary(bay: Bay) -> None:
    bay.doorway()
    bay.solid("func_illusionary", (*LEAF, "concrete"))


@exhibit("Strike it, and find a trigger_secret")
def func_door_secret(bay: Bay) -> None:
    bay.doorway()
    bay.solid("func_door_secret", (*LEAF, "wall"), angle=bay.yaw(0), spawnflags=2, t_width=16, t_length=55, speed=80)
    bay.solid("trigger_secret", ((-120, 200, 0), (120, BAY_DEPTH, 128), "trigger"))


@exhibit("It fires each second that you stay")
def trigger_multiple(bay: Bay) -> None:
    bay.pad("trigger_multiple", target="multiple_light", wait=1)
    bay.switched_light("multiple_light", "255 120 60")


@exhibit("It fires only the first time")
def trigger_once(bay: Bay) -> None:
    bay.pad("trigger_once", target="once_light", message="That light stays on")
    bay.switched_light("once_light", "90 140 255")


@exhibit("Press three times")
def trigger_counter(bay: Bay) -> None:
    bay.button("counter", -88, wait=0.2)
    bay.point("trigger_counter", (0, 80, 32), targetname="counter", target="counter_door", count=3)
    bay.shutter("counter_door", wait=-1)


@exhibit("One turns on, the other off")
def trigger_relay(bay: Bay) -> None:
    for across, state in ((-48, 1), (48, 0)):
        bay.button(f"relay{state}", across, wait=0.3)
        bay.point(
            "trigger_relay", (across, 96, 32), targetname=f"relay{state}", target="relay_light", triggerstate=state
        )
    bay.switched_light("relay_light", "255 80 200")


@exhibit("It fires a list, each after its delay")
def multi_manager(bay: Bay) -> None:
    bay.button("manager")
    delays = {f"chase{index}{again}": index / 2 + wait for again, wait in (("", 0), ("#1", 1.5)) for index in range(3)}
    bay.point("multi_manager", (0, 96, 32), targetname="manager", **delays)
    for index, color in enumerate(("255 60 60", "60 255 60", "60 60 255")):
        bay.switched_light(f"chase{index}", color, 80 * (index - 1))


@exhibit("Both buttons must be in")
def multisource(bay: Bay) -> None:
    for across in (-88, 88):
        bay.button("both", across, wait=4)
    bay.point("multisource", (0, 80, 32), targetname="both", target="source_door")
    bay.shutter("source_door", wait=8)
    bay.solid("trigger_multiple", ((-64, 140, 0), (64, 180, 128), "trigger"), target="source_door")


@exhibit("It lit this when the map started")
def trigger_auto(bay: Bay) -> None:
    bay.point("trigger_auto", (0, 96, 32), target="auto_light")
    bay.switched_light("auto_light", "255 220 60")


@exhibit("20 damage a second")
def trigger_hurt(bay: Bay) -> None:
    bay.pad("trigger_hurt", dmg=20)
    bay.point("light", (0, 144, 32), _light="255 40 20 200", style=1)


@exhibit("An updraught")
def trigger_push(bay: Bay) -> None:
    bay.pad("trigger_push", angle=-1, speed=1100)


@exhibit("To an info_teleport_destination")
def trigger_teleport(bay: Bay) -> None:
    bay.pad("trigger_teleport", target="entrance")
    bay.point("info_teleport_destination", (-bay.side * (bay.x + 120), -160, 0), targetname="entrance")


@exhibit("Words on the screen")
def game_text(bay: Bay) -> None:
    bay.pad("trigger_multiple", target="words", wait=4)
    bay.point("game_text", (0, 64, 32), targetname="words", message="Placed, coloured\\nand faded", color="255 200 80")


@exhibit("Press, then look up")
def env_skybox(bay: Bay) -> None:
    bay.button("dusk")
    bay.point("env_skybox", (0, 128, 32), targetname="dusk", skyset="dusk", starton=0, fade=2, rotation=3)


@exhibit("Press, then look down the hall")
def env_fog(bay: Bay) -> None:
    bay.button("fog")
    bay.point("env_fog", (0, 128, 32), targetname="fog", starton=0, end=1200, fade=1.5)


@exhibit("A flash, for you alone")
def env_fade(bay: Bay) -> None:
    bay.button("flash")
    bay.point("env_fade", (0, 128, 32), targetname="flash", rendercolor="255 255 255", duration=1.5, spawnflags=5)


@exhibit("It ends at an info_target")
def env_beam(bay: Bay) -> None:
    bay.point("env_beam", (-116, 160, 64), end_entity="beam_end", noise=10, width=6, rendercolor="120 200 255")
    bay.point("info_target", (116, 160, 128), targetname="beam_end")


@exhibit("Smoke, sparks and spray")
def env_particles(bay: Bay) -> None:
    look = {"rendercolor": "255 200 80", "endcolor": "255 40 0", "additive": 1, "size": 6, "endsize": 2}
    bay.point("env_particles", (0, 144, 8), rate=120, speed=300, gravity=350, life=1.6, **look)


@exhibit("Baked, with a style that pulses")
def light(bay: Bay) -> None:
    bay.is_lit = False
    bay.point("light", (-70, 96, 120), _light="255 190 110 240", style=5)
    bay.wall((-16, 144, 0), (16, 176, 96), "crate")


@exhibit("A cone of baked light")
def light_spot(bay: Bay) -> None:
    bay.is_lit = False
    bay.point("light_spot", (0, 144, 240), pitch=-90, _cone=15, _cone2=25, _light="255 255 255 700")
    bay.wall((-16, 128, 0), (16, 160, 32), "crate")


@exhibit("Not baked, so it could move")
def light_dynamic(bay: Bay) -> None:
    bay.is_lit = False
    bay.button("glow", wait=0.3)
    bay.point("light_dynamic", (0, 160, 96), targetname="glow", rendercolor="60 255 200", radius=260)


@exhibit("A loop that late joiners hear too")
def ambient_generic(bay: Bay) -> None:
    bay.button("hum", wait=0.3)
    bay.point("ambient_generic", (0, 160, 64), targetname="hum", message="sounds/hum.wav", spawnflags=2)
    bay.wall((-32, 192, 0), (32, BAY_DEPTH, 128), "screen")


@exhibit("Any model, animated and in team colour")
def prop_model(bay: Bay) -> None:
    keys = {"model": "models/outpost/walker.lua", "sequence": "walk", "teamcolor": "230 160 40"}
    bay.point("prop_model", (0, 128, 0), angle=bay.yaw(240), **keys)


@exhibit("A picture that faces you, like these labels")
def env_sprite(bay: Bay) -> None:
    bay.point("env_sprite", (0, 128, 72), model="sprites/fire.png", rendermode=5)


@exhibit("Select it, and order it about")
def unit(bay: Bay) -> None:
    bay.point("unit", (0, 128, 0), team=1, wander=80, speed=60)


@exhibit("A team's, and solid")
def building(bay: Bay) -> None:
    bay.point("building", (0, 144, 0), team=2, model="models/outpost/turret.lua", footprint="96 96 96")


@exhibit("Ground from a heightmap")
def env_terrain(bay: Bay) -> None:
    south_west = (-112, 16, -4) if bay.side > 0 else (112, 240, -4)
    keys = {"cellsize": 8, "height": 80, "texture": "terrain/grass.png", "texturesize": 128}
    bay.point("env_terrain", south_west, heightmap=MOUND, **keys)


@exhibit("Many units from one entity")
def info_crowd(bay: Bay) -> None:
    bay.point("info_crowd", (0, 128, 0), count=4, width=160, wander=40, speed=40, team=3)


@exhibit("Where players appear when others are here")
def info_player_deathmatch(bay: Bay) -> None:
    bay.wall((-48, 96, 0), (48, 192, 2), "hazard")
    bay.point("info_player_deathmatch", (0, 144, 39), angle=bay.yaw(270))


@exhibit("On to Outpost")
def trigger_changelevel(bay: Bay) -> None:
    bay.pad("trigger_changelevel", targetname="exit", map="outpost")
