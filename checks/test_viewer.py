"""Headless Chromium opens the pages of real runs."""

import io
import json
import re
import signal
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

expect.set_options(timeout=90_000)

# A scene of one body and no floor, so that the only coloured pixels are those of the body.
ALONE = """
simulation = { duration = 1, step = 0.01, gravity = [0, 0, 0] }
material.m.density = 1000
[[body]]
material = "m"
"""


ON_A_FLOOR = """
simulation = { duration = 1, step = 0.005 }
material.m = { density = 1000, friction = 0.5 }
[[body]]
material = "m"
shape = { type = "plane", normal = [0, 0, 1] }
[[body]]
material = "m"
shape = { type = "box", size = [0.2, 0.2, 0.2] }
"""


def picture(page):
    """The 3D view once it is at rest, without the captions along its top and bottom."""
    view = page.wait_for_selector(".view[aria-busy=false]")
    return np.asarray(Image.open(io.BytesIO(view.screenshot())).convert("RGB"))[70:-70].astype(int)


def changed(before, after):
    """The fraction of pixels that differ between two pictures."""
    return (np.abs(before - after).max(axis=2) > 10).mean()


def coloured(pixels):
    return np.ptp(pixels, axis=2) > 40


def control(page, label):
    return page.get_by_label(label, exact=True)


def caption(page):
    return page.get_by_role("img").get_attribute("aria-label")


def simulated_time(page):
    """The time of the frame in view, in seconds."""
    value, unit = re.search(r"t = ([\d.]+) (m?s)", caption(page)).groups()
    return float(value) / (1000 if unit == "ms" else 1)


def whole_view(page):
    """The whole 3D view once it is at rest, with no captions."""
    view = page.wait_for_selector(".view[aria-busy=false]")
    page.add_style_tag(content="canvas[role=img] { display: none }")
    return np.asarray(Image.open(io.BytesIO(view.screenshot())).convert("RGB"))


def plot(page, title):
    return page.locator("figure").filter(has=page.get_by_text(title, exact=True))


@pytest.fixture
def report(simulate, page, tmp_path):
    """Runs a scene, and opens its report from a folder that has nothing else."""

    def run(scene, *args):
        simulate(scene, *args)
        alone = (tmp_path / "out/report.html").rename(tmp_path / "mailed.html")
        page.goto(alone.as_uri())
        return alone

    return run


def test_a_report_opens_offline_and_every_control_changes_the_picture(cairnsim, report, page):
    cairnsim("example", "mill")
    file = report("mill.toml", "--set", "simulation.duration=0.6", "--set", "output.contacts=true")
    expect(page.locator(".verdict")).to_contain_text("Every target was met")
    titles = page.locator("figcaption").all_inner_texts()
    assert titles[:6] == ["Energy", "Energy balance", "Overlap", "Contacts", "Sweeps", "Residual"]
    expect(page.locator(".figures")).to_contain_text("Energy error")
    assert "mill: contact torque" in titles

    def orbit():
        page.mouse.move(400, 400)
        page.mouse.down()
        page.mouse.move(450, 420)
        page.mouse.up()

    def colour(scheme):
        return lambda: control(page, "Colour by").select_option(scheme)

    before = picture(page)
    assert coloured(before).mean() > 0.05
    for act, words in [
        (lambda: control(page, "Frame").fill("40"), "t = 0.48 s, coloured by speed (m/s)"),
        (lambda: control(page, "Scale up to").fill("0.2"), "speed"),
        (colour("material"), "material"),
        (colour("size"), "radius (mm)"),
        (colour("id"), "id"),
        (colour("initial height"), "initial height (m)"),
        (orbit, ""),
        (lambda: control(page, "Force chains").check(), "normal force (N)"),
        (lambda: control(page, "See-through walls").uncheck(), ""),
        (lambda: control(page, "Clipping plane").select_option("hide −y"), ""),
        (lambda: control(page, "Cut at").fill("150"), ""),
    ]:
        act()
        before, earlier = picture(page), before
        assert changed(earlier, before) > 0.01 and words in caption(page), words

    page.get_by_role("button", name="Play").click()
    expect(control(page, "Frame")).to_have_value("50")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save PNG").click()
    saved = Image.open(download.value.path())
    assert saved.format == "PNG" and saved.width == 2400
    assert (np.asarray(saved.convert("L")) < 200).mean() > 0.05
    assert page.asked == [file.as_uri()]

    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 360")


@pytest.mark.parametrize(
    ("shape", "width", "area"),
    [
        ('"sphere", radius = 1', 2, np.pi),
        ('"box", size = [3, 1, 2]', 3, 6),
        ('"capsule", radius = 1, length = 3', 2, 6 + np.pi),
        ('"cylinder", radius = 1, length = 3', 2, 6),
        ('"ellipsoid", radii = [1.5, 3, 1]', 3, 1.5 * np.pi),
        ('"hull", points = [[5, 0, 0], [8, 0, 0], [5, 1, 0], [5, 0, 2]]', 3, 3),
        (
            '"compound", parts = [{ shape = { type = "sphere", radius = 1 } },'
            '{ shape = { type = "box", size = [2, 1, 1] }, position = [2, 0, 0] }]',
            4,
            np.pi + 2,
        ),
    ],
)
def test_a_preview_draws_each_shape_true(cairnsim, page, tmp_path, shape, width, area):
    (tmp_path / "scene.toml").write_text(f"{ALONE}shape = {{ type = {shape} }}")
    assert cairnsim("check", "scene.toml", "--preview", "--no-open").returncode == 0
    page.goto((tmp_path / "results/scene.preview.html").as_uri())
    control(page, "View").select_option("along y")
    body = coloured(whole_view(page))
    metre = (np.ptp(np.nonzero(body)[1]) + 1) / width
    assert body.sum() / metre**2 == pytest.approx(area, rel=0.04)


def test_a_wall_is_drawn_where_its_motion_takes_it(report, page, tmp_path):
    motion = 'motion = { axis = [0, 1, 0], angle = "90 deg * t" }'
    (tmp_path / "scene.toml").write_text(
        f'{ALONE}shape = {{ type = "box", size = [1, 1, 4] }}\n{motion}'
    )
    report("scene.toml")
    control(page, "View").select_option("along y")
    control(page, "See-through walls").uncheck()
    control(page, "Frame").fill("25")
    rows, columns = np.nonzero(picture(page).min(axis=2) < 240)
    # A turn about +y leans the top towards +x, and rows count downwards.
    spread = np.cov(columns, -rows)
    assert spread[0, 1] > 0.7 * spread[0, 0] and spread[0, 0] == pytest.approx(spread[1, 1], 0.05)
    expect(page.locator(".verdict")).to_contain_text("the scene has no free body")


def test_a_floor_seen_edge_on_is_a_line_in_view_even_with_no_free_body(report, page, tmp_path):
    (tmp_path / "scene.toml").write_text(f"{ON_A_FLOOR}position = [0, 0, 0.5]\nfixed = true")
    report("scene.toml", "--set", "output.contacts=true")
    control(page, "View").select_option("along y")
    expect(page.get_by_text("No frame has a contact force")).to_be_visible()
    dark = whole_view(page)[5:-5, 5:-5].max(axis=2) < 190
    assert page.locator("canvas[role=img]").get_attribute("aria-label") == "t = 0 s"
    # The block's top and bottom are 0.6 m and 0.4 m above the floor.
    rows = np.nonzero(dark.sum(axis=1) > 50)[0]
    top, bottom, floor = rows[np.diff(rows, prepend=-9) > 3]
    assert (floor - top) / (bottom - top) == pytest.approx(3, rel=0.03)


@pytest.mark.parametrize(("height", "unit"), [(0.1, "mm/s"), (0.3, "m/s")])
def test_the_scale_of_speed_suits_motion_and_not_noise(report, page, tmp_path, height, unit):
    (tmp_path / "scene.toml").write_text(f"{ON_A_FLOOR}position = [0, 0, {height}]")
    report("scene.toml")
    picture(page)
    assert f"speed ({unit})" in caption(page)


def test_grains_that_fall_off_the_scene_do_not_shrink_it(report, page, tmp_path):
    (tmp_path / "grains.csv").write_text("x,y,z,radius\n0,0,0.2,0.1\n0.4,0,0.2,0.1\n")
    table = 'fixed = true\nshape = { type = "box", size = [0.4, 0.4, 0.2] }'
    grains = '[[particles]]\nmaterial = "m"\nfile = "grains.csv"'
    (tmp_path / "scene.toml").write_text(f"{ALONE}{table}\n{grains}")
    report("scene.toml", "--set", "simulation.gravity=[0,0,-9.81]")
    control(page, "View").select_option("along y")
    # The scene is 0.4 m high, so a grain is near half the picture's height.
    assert coloured(whole_view(page)).any(axis=1).mean() > 0.3


def test_plots_far_from_the_origin_show_the_motion(report, page, tmp_path):
    body = 'name = "ball"\nshape = { type = "sphere", radius = 1 }\nvelocity = [0.5, 0, 0]'
    (tmp_path / "scene.toml").write_text(f"{ALONE}{body}\nposition = [1e8, 0, 0]")
    report("scene.toml")
    position = plot(page, "ball: position")
    expect(position.locator(".u-label").nth(1)).to_have_text("x − 1e+8 m")
    position.locator(".u-over").hover()
    assert float(position.locator(".u-value").nth(1).inner_text()) == pytest.approx(0.25, abs=0.01)


def test_a_joint_has_the_plots_of_its_columns(cairnsim, simulate, page, tmp_path):
    cairnsim("example", "pendulum")
    results = simulate("pendulum.toml", "--set", "simulation.duration=0.01")
    slider = "a-slider-with-a-name-that-is-much-too-long-for-the-screen-of-a-phone"
    names = "time,coordinate,fx,fy,fz,tx,ty,tz,speed,motor_force,power"
    for name, motor in [("j-10", "0,0"), ("j-9", "2,4"), (slider, "2,4")]:
        rows = "".join(f"{time},{2 * time},0,0,0,0,0,0,2,{motor}\n" for time in [1, 2])
        (tmp_path / f"out/tracks/{name}.csv").write_text(f"{names}\n{rows}")
        with (tmp_path / "out/checkpoint/files").open("a") as own:
            own.write(f"tracks/{name}.csv\n")
    (tmp_path / "out/tracks/private.csv").write_text(f"{names}\n{rows}")
    (tmp_path / "out/report.json").write_text(json.dumps(results | {"linear_joints": [slider]}))
    (tmp_path / "out/report.html").unlink()
    assert cairnsim("view", "out", "--no-open").returncode == 0
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto((tmp_path / "out/report.html").as_uri())
    assert page.get_by_role("heading", name="Tracks").bounding_box()["height"] < 30
    tracks = control(page, "Track").locator("option").all_inner_texts()
    assert tracks.index("j-9") + 1 == tracks.index("j-10")
    assert "private" not in tracks
    for name, last in [
        ("j-10", ["coordinate", "speed"]),
        ("j-9", ["speed", "motor torque", "power"]),
        (slider, ["speed", "motor force", "power"]),
    ]:
        control(page, "Track").select_option(name)
        titles = page.locator("figcaption").all_inner_texts()
        assert titles[-len(last) :] == [f"{name}: {what}" for what in last]


def test_a_live_page_says_when_steps_are_too_long_for_dragging(live, page, tmp_path):
    (tmp_path / "scene.toml").write_text(f'{ALONE}shape = {{ type = "sphere", radius = 1 }}')
    long = ["--set", "simulation.duration=600", "--set", "simulation.step=3"]
    page.goto(live("scene.toml", "--paused", *long)[1])
    expect(page.locator(".live")).to_contain_text("every 3 s")
    page.get_by_role("button", name="Step").click()
    expect(page.locator(".figures")).to_contain_text("1 step of 3 s")


def test_names_stay_text(report, page, tmp_path):
    name = "</script><img src=x onerror=alert(1)><!--<script>&amp;%41+{data}"
    scene = ALONE.replace('"m"', f'"{name}"').replace(".m.", f'."{name}".')
    body = f'name = "{name}"\nshape = {{ type = "sphere", radius = 1 }}\nvelocity = [1, 0, 0]'
    (tmp_path / "<b>.toml").write_text(scene.replace("1000", "1") + body)
    report("<b>.toml")
    expect(page.locator("h1")).to_have_text("<b>")
    expect(page.locator(".verdict li")).to_contain_text(name)
    expect(page.locator("figcaption").nth(7)).to_have_text(f"{name}: position")
    picture(page)
    page.locator(".view").hover()
    expect(page.locator(".tip")).to_contain_text(f"{name} (id 0), {name}")
    assert page.locator("img").count() == 0 and len(page.asked) == 1
    for file in [tmp_path / "out/frames.pvd", *tmp_path.glob("out/frames/*.vtp")]:
        ElementTree.parse(file)


def test_values_colour_bodies_and_read_exactly_even_under_a_built_in_name(report, page, tmp_path):
    ball = 'shape = { type = "sphere", radius = 1 }'
    (tmp_path / "scene.toml").write_text(f"""{ALONE}{ball}
        values = {{ size = 123456789012, dose = 2.5e-60 }}
        [[body]]
        material = "m"
        shape = {{ type = "sphere", radius = 0.2 }}
        position = [0, 0, 1.3]
        values = {{ size = 2, dose = 5e-61 }}
    """)
    report("scene.toml")
    menu = control(page, "Colour by")
    options = menu.locator("option").all_inner_texts()
    assert sorted(options[5:]) == ["dose", "size"]
    before = picture(page)
    for name, legend in [("size", "2, 123456789012"), ("dose", "5e-61, 1.5e-60, 2.5e-60")]:
        menu.select_option(index=options.index(name, 5))
        before, earlier = picture(page), before
        assert changed(earlier, before) > 0.01 and caption(page).endswith(f"{name}: {legend}")
    page.locator(".view").hover()
    expect(page.locator(".tip")).to_contain_text("size = 123456789012")
    expect(page.locator(".tip")).to_contain_text("dose = 2.5e-60")


def test_without_frames_the_plots_remain(cairnsim, report, page):
    cairnsim("example", "pendulum")
    report("pendulum.toml", "--set", "output.interval=none")
    expect(page.get_by_text("There is no replay")).to_be_visible()
    expect(page.locator("figcaption", has_text="reaction").first).to_be_visible()


def test_a_brick_is_dragged_off_a_live_wall(live, page, tmp_path):
    bricks = [f"{0.4 * i + 0.2 * (k % 2)},0,{0.05 + 0.1 * k}" for k in range(3) for i in range(3)]
    table = "x,y,z,hx,hy,hz\n" + "".join(f"{brick},0.2,0.1,0.05\n" for brick in bricks)
    (tmp_path / "bricks.csv").write_text(table)
    (tmp_path / "wall.toml").write_text("""
        simulation = { duration = "1 h", step = "10 ms" }
        material.m = { density = 2000, friction = 0.6 }
        body = [{ material = "m", shape = { type = "plane", normal = [0, 0, 1] } }]
        particles = [{ material = "m", file = "bricks.csv" }]
    """)
    run, url = live("wall.toml", "--paused")
    page.goto(url)
    control(page, "View").select_option("along y")
    page.get_by_role("button", name="Step").click()
    expect(page.get_by_role("img")).to_have_attribute("aria-label", re.compile("t = 10 ms"))
    before = picture(page)

    # The wall is 1.4 m by 0.3 m about (0.5, 0.15), and the top middle brick is at (0.4, 0.25).
    view = page.locator(".view").bounding_box()
    metre = np.ptp(np.nonzero(coloured(before))[1]) / 1.4
    x, y = view["x"] + view["width"] / 2 - 0.1 * metre, view["y"] + view["height"] / 2 - 0.1 * metre
    page.mouse.move(x, y)
    expect(page.locator(".tip")).to_contain_text("id 8")
    page.get_by_role("button", name="Resume").click()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 0.1 * metre, y - 0.25 * metre, steps=5)
    expect(page.locator(".verdict")).to_contain_text("the mouse pulled on bodies")
    # The pull lasts 1.5 s of simulated time, however busy the computer is.
    enough = simulated_time(page) + 1.5
    while simulated_time(page) < enough:
        assert run.poll() is None
        page.wait_for_timeout(100)
    # Pause by the keyboard, so that the mouse button stays down.
    page.get_by_role("button", name="Pause").press("Enter")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    page.mouse.up()
    assert changed(before, picture(page)) > 0.01

    run.send_signal(signal.SIGINT)
    expect(page.locator(".transport")).to_contain_text("The run is over")
    assert run.wait(60) == 130 and all(asked.startswith(url) for asked in page.asked)
    final = np.genfromtxt(tmp_path / "out/final.csv", delimiter=",", names=True)
    dragged = final[final["id"] == 8][0]
    assert np.hypot(dragged["x"] - 0.5, dragged["z"] - 0.5) < 0.12
    assert final["z"][:3] == pytest.approx(0.05, abs=0.001)
