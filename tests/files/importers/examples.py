"""Small files of our own, in the shapes that other tools write."""

import base64
import io
import json

from PIL import Image

import hardturn
from hardturn.files import scenarios

SYSTEMS = ("vessels", "pathfinder", "flarefall", "starships")

BARGE = {
    "name": "Marsh Barge", "type": "vehicle", "vehicle_type": "water", "size": "Colossal",
    "squares": "72 (20 ft. by 90 ft.; 10 feet high)", "hp": "1,080 (539)", "ac": "2", "hardness": "5",
    "cmb": "+8", "base_save": "+2", "ramming_damage": "8d8", "crew": "12 or 42 (when rowed)",
    "maximum_speed": "120 ft. (current) or 45 ft. (muscle)",
    "acceleration": "15 ft. (muscle) or 30 ft. (current)", "driving_device": "rudder",
    "propulsion": "current (air; twelve squares of sails, hp 60), or muscle (pushed; 30 Medium rowers)",
}  # fmt: skip
DRAY = {
    "name": "Dray", "type": "vehicle", "vehicle_type": "land", "squares": "6 (10 ft. by 15 ft.)",
    "hp": "90 (44)", "maximum_speed": "twice the team's speed &ndash;10 ft.",
    "acceleration": "half the team's speed",
    "propulsion": "muscle (pulled; six Medium creatures or two Large creatures)",
}  # fmt: skip
DRAKE = {
    "name": "Cliff Drake", "size": "Huge", "armor_class": [{"type": "natural", "value": 16}],
    "hit_points": 95, "speed": {"walk": "30 ft.", "fly": "70 ft."}, "strength": 20, "dexterity": 14,
    "actions": [
        {"name": "Multiattack", "actions": [{"action_name": "Talon", "count": 2}]},
        {"name": "Talon", "desc": "Melee: +8 to hit.", "damage": [{"damage_dice": "2d6+5"}]},
        {"name": "Spine", "desc": "Ranged: +5 to hit, range 60/180 ft. Hit: 6 (1d8 + 2) piercing damage."},
        {"name": "Frost", "desc": "A 30-foot cone.", "usage": {}, "damage": [{"damage_dice": "6d6"}],
         "dc": {"dc_type": {"name": "CON"}, "dc_value": 14}},
        {"name": "Howl", "desc": "Everyone is unsettled."},
    ],
}  # fmt: skip
EEL = {"name": "Eel", "size": "Medium", "armor_class": 12, "hit_points": "9", "speed": {"swim": "40 ft."}}
PUNT = {"name": "Punt", "vehicle_category": "Waterborne Vehicles", "speed": {"quantity": 1.5, "unit": "mph"}}
BLANKET = {"name": "Blanket", "vehicle_category": "Tack, Harness, and Drawn Vehicles"}

_MOTH = {
    "abilities": {"str": {"value": 16}, "dex": {"value": "12"}}, "traits": {"size": "lg"},
    "details": {"cr": 5},
    "attributes": {"hp": {"max": 44}, "ac": {"flat": 13, "calc": "natural"},
                   "movement": {"walk": 10, "fly": "50", "hover": True, "units": "ft"}},
}  # fmt: skip
_TWICE = {"description": {"value": "<p>It makes two attacks with its wings.</p>"}}
NEW_ACTOR = {"name": "Moth", "type": "npc", "system": _MOTH, "items": [
    {"name": "Multiattack", "type": "feat", "system": _TWICE},
    {"name": "Wing", "type": "weapon", "system": {
        "damage": {"base": {"number": 2, "denomination": 4}},
        "activities": {"a": {"type": "attack", "attack": {"ability": "str", "type": {"value": "melee"}}}}}},
]}  # fmt: skip
OLD_ACTOR = {"name": "Moth", "type": "npc", "data": _MOTH, "items": [
    {"name": "Multiattack", "type": "feat", "data": _TWICE},
    {"name": "Wing", "type": "weapon",
     "data": {"actionType": "mwak", "damage": {"parts": [["2d4 + @mod", "slashing"]]}}},
]}  # fmt: skip
BLIMP = """name: Blimp
type: vehicle
system:
  attributes: {hp: {max: '120', dt: null}, ac: {flat: 11}, movement: {units: null, hover: false}}
  details: {type: air, biography: {value: '<p><b>Speed:</b> 6 mph</p><p>Crew: 4</p>'}}
  traits: {size: huge}
"""
FLEET = """name,size,speed,min speed,maneuverability,hp,armor,weapon,damage,range,arc
Gull,medium,240,60,good,60,4,Ballista,3d8,120,front
Éider,large,120,0,poor,1200,6,Catapult,4d6,150,port
"""


def vtt_map():
    picture = io.BytesIO()
    Image.new("1", (2560, 1280)).save(picture, "PNG")
    return {
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 10, "y": 5}, "pixels_per_grid": 256},
        "line_of_sight": [[{"x": 7, "y": 2}, {"x": 7, "y": 5}], [{"x": 40, "y": 2}, {"x": 41, "y": 2}]],
        "portals": [
            {"bounds": [{"x": 8, "y": 2}, {"x": 9, "y": 2}], "closed": shut} for shut in (True, False)
        ],
        "image": base64.b64encode(picture.getvalue()).decode(),
    }


def imported(content, system=None):
    text = content if isinstance(content, str) else json.dumps(content)
    return hardturn.import_file(text.encode(), "brought.txt", system)


def block(content, system=None):
    return imported(content, system).entries[0].block


def checked(toml):
    return scenarios.from_text(toml).encounter()
