import re

import pytest

pytestmark = pytest.mark.django_db


def test_a_stranger_reads_the_card_with_its_figures_and_its_warnings(client):
    page = client.get("/model-card/").text
    assert "Slumbot has not been played" in page
    assert re.search(r'<td class="number">\+[\d.]+ ± [\d.]+</td>', page)
    assert "style=" not in page


def test_every_link_on_the_card_leads_somewhere(client):
    articles = "".join(re.findall(r"<article.*</article>", client.get("/model-card/").text, re.DOTALL))
    targets = set(re.findall(r'href="#?([^"]*)"', articles))
    assert "strength.md" in targets
    assert targets <= set(re.findall(r'<article id="([^"]*)"', articles))
    assert articles.count("<a ") == articles.count("</a>")
