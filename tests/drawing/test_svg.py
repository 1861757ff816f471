import io
import itertools
import re
import typing
from xml.etree import ElementTree

import pytest
from PIL import Image

from hardturn.core.offers import Area
from hardturn.core.scenario import Backdrop
from hardturn.core.scene import Current, Feature, FiringArc, Ground, Link, Shape, Silhouette
from hardturn.drawing import svg
from hardturn.drawing.shapes import outline
from hardturn.engine.records import Trail
from hardturn.files.pictures import picture_in
from tests.drawing.scenes import scene, token

MARKUP = '<b>"Gull" & co</b>'


def parsed(markup):
    return ElementTree.fromstring(f"<g>{markup}</g>")


def having(element, name):
    return [inner for inner in element.iter() if name in inner.get("class", "").split()]


def words(element):
    return [text.text for text in element.iter("text")]


def position(root, element):
    """Where an element's origin lies, by the translations and scalings around it."""
    parents = {child: parent for parent in root.iter() for child in parent}
    x = y = 0
    while element is not None:
        for kind, numbers in reversed(
            re.findall(r"(translate|scale)\((.*?)\)", element.get("transform", ""))
        ):
            first, second = map(float, (numbers.split() * 2)[:2])
            x, y = (x + first, y + second) if kind == "translate" else (x * first, y * second)
        element = parents.get(element)
    return x, y


def crowded():
    return scene(
        token(MARKUP, conditions=(MARKUP,), altitude=MARKUP, level=1, arcs=(FiringArc(MARKUP, 0, 90, 4),)),
        token("Hulk", side=MARKUP, at=(12, 0)),
        features=tuple(
            Feature(MARKUP, kind, Shape(squares=((x, 9),), line=((x, 5), (x + 9, 5))), MARKUP)
            for x, kind in enumerate((*typing.get_args(Ground), "goal"))
        ),
        links=(Link(MARKUP, "Hulk", MARKUP),),
        currents=(Current(MARKUP, 90, MARKUP),),
    )


def test_a_token_stands_at_48_units_a_square_with_north_up():
    (gull,) = having(parsed(svg.layers(scene(token(at=(2, 3), heading=45)))), "token")
    assert gull.get("transform") == "translate(96 -144)"
    assert [hull.get("transform") for hull in having(gull, "hull")] == ["rotate(45)"]


def test_the_overlay_is_empty_and_under_the_tokens():
    layers = {layer.get("id"): len(layer) for layer in parsed(svg.layers(crowded()))}
    assert list(layers) == ["defs", "ground", "features", "trails", "links", "overlay", "tokens"]
    assert layers["overlay"] == 0


def test_layers_need_no_inline_style():
    assert "style" not in svg.layers(crowded())


def test_names_stay_text():
    board = ElementTree.fromstring(svg.board(crowded()))
    assert not [element for element in board.iter() if element.tag.endswith("}b")]
    assert {one.get("data-name") for one in having(board, "token")} == {MARKUP, "Hulk"}


def test_ids_are_safe_and_tell_similar_names_apart():
    ids = {svg.token_id(name) for name in ("Gull 1", "Gull-1", "鷗", "鷹", MARKUP)}
    assert len(ids) == 5
    assert all(re.fullmatch(r"[a-z][a-z0-9-]+", one) for one in ids)


@pytest.mark.parametrize("backdrop", ["sky", "space", "land", "sea"])
def test_every_silhouette_and_texture_that_is_used_is_defined(backdrop):
    fleet = [token(name, silhouette=name) for name in typing.get_args(Silhouette)]
    drawing = svg.layers(scene(*fleet, features=crowded().features, backdrop=backdrop))
    drawing += svg.reach(Area(risk, Shape(squares=((0, 0),))) for risk in ("free", "stunt", "bad"))
    assert set(re.findall(r"#([a-z][\w-]+)", drawing)) <= set(re.findall(r' id="(.+?)"', drawing))
    assert len({svg.silhouette(one.silhouette) for one in fleet}) == len(fleet)


def test_an_enemy_has_a_bar_and_no_figures():
    ours, theirs = (parsed(svg.layers(scene(token(hp=hp, health=0.75)))) for hp in (45, None))
    assert (words(ours), words(theirs)) == (["Gull", "45"], ["Gull"])
    bar, track = (float(having(theirs, name)[0].get("width")) for name in ("health", "track"))
    assert bar == 0.75 * track


def test_altitude_conditions_and_hiding_are_written_out():
    drawn = parsed(svg.layers(scene(token(altitude="low", level=1, conditions=("gliding",), hidden=True))))
    assert words(drawn) == ["Gull", "45", "low", "hidden", "gliding"]


def test_sides_differ_in_emblem_as_well_as_colour():
    drawn = parsed(svg.layers(scene(token(), token("Hulk", side="Pirates", at=(5, 0)))))
    assert len({emblem.get("d") for emblem in having(drawn, "emblem")}) == 2
    assert svg.side_class(scene(), "Pirates") == svg.side_class(["Traders", "Pirates"], "Pirates") == "side-1"


def test_a_side_named_for_a_colour_wears_it():
    sides = ["Reds", "Alfred", "Blue team"]
    assert [svg.side_class(sides, side) for side in sides] == ["side-1", "side-2", "side-0"]


def test_in_a_throng_plates_with_no_room_are_put_away():
    few, many = (parsed(svg.layers(scene(*(token(f"Gull {n}") for n in range(size))))) for size in (5, 200))
    assert not having(few, "buried")
    assert having(many, "buried")


def test_tokens_in_one_square_fan_out_and_their_plates_do_not_overlap():
    drawn = parsed(svg.layers(scene(*(token(f"Gull {number}") for number in range(5)))))
    assert len({position(drawn, model) for model in having(drawn, "model")}) == 5
    ink = float(re.findall(r"[\d.]+", having(drawn, "ink")[0].get("transform"))[0])
    plates = [
        (*position(drawn, card), float(card.get("width")) * ink, 28 * ink) for card in having(drawn, "card")
    ]
    for (x, y, width, height), (other_x, other_y, *_) in itertools.combinations(plates, 2):
        assert abs(x - other_x) >= width or abs(y - other_y) >= height


@pytest.mark.parametrize("far", [3, 300, 1_000_000])
def test_bounds_hold_every_token_at_any_scale(far):
    x, y, width, height = svg.bounds(
        scene(token(at=(-far, 0)), token("Hulk", at=(far, far), length=26, width=4))
    )
    assert x < -far * 48 and x + width > far * 48
    assert y < -(far + 13) * 48 and y + height > 0


def test_distant_terrain_does_not_shrink_the_action():
    mountain = Feature("Mountain", "rock", Shape(squares=((5000, 0),)))
    assert svg.bounds(scene(token(), features=(mountain,))) == svg.bounds(scene(token()))


def test_an_empty_map_can_be_drawn():
    assert having(ElementTree.fromstring(svg.board(scene())), "expanse")


def test_neighbouring_squares_merge_and_holes_stay():
    assert outline([(0, 0), (1, 0)]) == "M-24 24L-24 -24L72 -24L72 24Z"
    ring = [(x, y) for x in range(3) for y in range(3) if (x, y) != (1, 1)]
    assert [loop.count("L") for loop in outline(ring).split("Z")[:-1]] == [3, 3]


def test_each_risk_has_a_fill_of_its_own():
    areas = [Area(risk, Shape(centre=(0, 0), radius=2)) for risk in ("bad", "stunt", "free")]
    assert len({path.get("fill") for path in parsed(svg.reach(areas)).iter("path")}) == 3


def test_a_course_ends_with_the_final_facing():
    drawn = parsed(svg.course([(0, 0, 0), (0, 2, 0), (0, 2, 90)]))
    (arrow,) = having(drawn, "arrow")
    assert (position(drawn, arrow), arrow.get("transform")) == ((0, -96), "rotate(90)")
    assert svg.course([]) == ""


def test_a_trail_follows_the_path_flown():
    drawn = parsed(svg.layers(scene(token(at=(1, 2))), [Trail("Gull", [(0, 0, 0), (0, 1, 45), (1, 2, 45)])]))
    assert having(drawn, "trail")[0].find("path").get("d") == "M0 0L0 -48L48 -96"


def test_a_picture_lies_on_the_grid():
    file = io.BytesIO()
    Image.new("RGB", (140, 70)).save(file, "PNG")
    picture = svg.underlay((Backdrop(picture="map.png"), picture_in(file.getvalue(), "map.png")))
    (image,) = parsed(svg.layers(scene(), backdrop=picture)).iter("image")
    assert [image.get(key) for key in ("x", "y", "width", "height")] == ["-24", "-24", "96", "48"]
    assert image.get("href").startswith("data:image/png;base64,")
