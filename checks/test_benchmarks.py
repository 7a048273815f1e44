"""The benchmarks' page and the README's figures are those of the stored results."""

import publish

CURE = "run `python3 bench/publish.py`"


def test_the_page_is_what_the_stored_results_give():
    assert publish.PAGE.read_text() == publish.page(publish.load()), CURE


def test_the_readme_has_the_figures_of_the_stored_results():
    assert publish.README.read_text() == publish.readme(publish.load()), CURE
