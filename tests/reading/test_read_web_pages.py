import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from parts_support import asides, own_words
from reading_support import part_of, texts

from tfidf_tui.reading.formats.html import html_text

STORY = " ".join(["The otter came down to the weir at dawn, and took an eel from under the alders."] * 6)
REMARK = "I have walked that bank for thirty years, and never saw so much as a track."
ARTICLE = '<meta property="og:type" content="article">'
LINKS = "<ul><li><a href=/a>Floods close the lower road</a><li><a href=/b>A new roof for the hall</a></ul>"


def content(markup):
    return own_words(part_of("a.html", markup))


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav>Home</nav>",
        "<footer>Privacy</footer>",
        "<div role=dialog>We use cookies.</div>",
        "<div hidden>Thanks</div>",
        "<p style='DISPLAY: none'>Thanks</p>",
        "<div class='box shareButtons'>Tell a friend</div>",
        "<div id=cookie-notice>Accept</div>",
        "<select><option>Deutsch</select>",
        f"<aside>{LINKS}</aside>",
    ],
)
def test_furniture_is_kept_as_navigation(furniture):
    part = part_of("a.html", f"<p>Café owls.</p>{furniture}<p>They sat.</p>")
    assert (own_words(part), asides(part)) == ("Café owls. They sat.", [(html_text(furniture), "navigation")])


def test_a_hidden_stretch_leaves_its_paragraph_whole():
    part = part_of("a.html", "<p>Owls <span class=sr-only>(opens <b hidden>a</b> tab)</span> sat.</p>")
    assert (texts(part), asides(part)) == (["Owls (opens a tab) sat."], [("(opens a tab)", "navigation")])
    assert content("<p>Owls</p><span hidden><p>one</p><p>two</p></span><p>sat</p>") == "Owls sat"


def test_the_title_counts_once():
    assert content("<title>Otters return</title><p>They swim.") == "Otters return They swim."
    page = "<title>Otters return | The Bugle</title><h1>Otters return</h1><main>They swim.</main>"
    assert content(page) == "Otters return They swim."
    assert content("<title>Otters | The Bugle</title><h1>The Bugle</h1><main>They swim.</main>").startswith("Otters")


@pytest.mark.parametrize("name", ["comments-open", "social-on"])
def test_a_box_with_the_heading_and_an_article_is_kept_whatever_its_name(name):
    assert STORY in content(f"{ARTICLE}<div class={name}><h1>Otters</h1><p>{STORY}</div><div>{REMARK * 20}</div>")


def test_a_layout_without_labels():
    assert content(f"<table><tr><td class=l>{LINKS}<td class=r><p>{STORY}</table>") == STORY
    assert content(f"{ARTICLE}<div class=a>Since 1901</div><div class=b><p>{STORY}</p>{LINKS}</div>") == STORY


@pytest.mark.parametrize(
    "wrapper", ["div class=sidebar-left", "div class='post tag-cookies'", "div class=social", "noscript", "div hidden"]
)
def test_a_label_on_what_holds_the_content_is_not_believed(wrapper):
    assert content(f"<body><nav>Home</nav><{wrapper}><p>{STORY}") == STORY


def test_a_long_notice_does_not_displace_a_short_text():
    notice = f"<div class=consent>{STORY * 3}</div>"
    assert content(f"{ARTICLE}<main><p>{REMARK}</main>{notice}") == REMARK
    assert REMARK in content(f"{ARTICLE}<div class=text><p>{REMARK}</div>{notice}")


def test_comments_are_set_aside_under_an_article_but_not_in_a_discussion():
    page = f"<div class=post><p>{STORY}</div><div id=comments><div class=comment>{REMARK}</div></div>"
    assert content(ARTICLE + page) == STORY
    assert content(page) == content(f"{ARTICLE}<body class=forum-topic>{page}") == f"{STORY} {REMARK}"


def test_every_post_of_a_forum():
    posts = "".join(
        f"<div class='post bg{number}'><a href=/u>ann</a><div>{text}</div></div>"
        for number, text in enumerate([STORY, "Thanks!"])
    )
    assert content(f"<div class=top>{LINKS}</div><div>{posts}</div>") == f"ann {STORY} ann Thanks!"


@pytest.mark.parametrize(
    "page",
    [
        "<h1>Tides</h1><table><tr><td>Monday<td>flood<tr><td>Tuesday<td>ebb</table>",
        f"<h1>Reading</h1><div class=a><p>{REMARK}</div><div class=b>{LINKS * 9}</div>",
        f"<title>Site map</title><nav>{LINKS}</nav>",
        f"<div class=sect1><p>{STORY}</div><div class=sect1 id=comments><h2>Comments</h2><p>Use a hash.</div>",
        f"<p>{STORY}</p><aside>Tip: go early.</aside><div><aside class=footnote><a href=#r>1</a> Ibid.</aside></div>",
        f"<p>{STORY}</p><pre>run() <span class=comment># twice</span></pre><h2>See also</h2>{LINKS}",
        f"{ARTICLE}<div class=a><p>{STORY}</div><div class=b><table><tr><td><a href=/e>Eel</a><td>12 kg a day</table>",
        f"<h1>Otters</h1><aside class=topic><p>{REMARK}</aside><section><p>{STORY}</section>",
        "<h1>Lunch</h1>" + f"<div class=menu-item>{REMARK}</div>" * 9,
    ],
)
def test_manuals_lists_and_tables_keep_their_text(page):
    assert not part_of("a.html", page).asides


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("harbour<sup>12</sup> on the 4<sup>th</sup>", "harbour 12 on the 4th"),
        ("harbour<sup><a href=#n>3,4</a></sup>.", "harbour 3,4."),
        ("harbour<a href=#n3><sup>3</sup></a> in 1914<sup>2</sup>", "harbour 3 in 1914 2"),
        ("<sup>1</sup>Harbour<span style='vertical-align:super'>2</span>", "1 Harbour 2"),
        ("5 km<sup>2</sup> of H<sub>2</sub>O, and them<sup>2</sup>", "5 km2 of H2O, and them 2"),
    ],
)
def test_a_raised_note_number_is_not_part_of_its_word(markup, expected):
    assert html_text(markup) == expected


def test_tags_that_are_never_closed():
    assert content("<div>owl <span>" * 3000).split() == ["owl"] * 3000


PIECES = "<p> <div> </div> <nav> </nav> <main> <br> <h1> <title> </title> </span> </a> <sup> 12 owl é".split()  # noqa: SIM905
PIECES += ["<span hidden>", "<a href=#n>", "<div class=comment>", " ", ARTICLE, STORY]


@seed(14)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_page_keeps_all_its_text_and_its_asides_are_in_order(markup):
    part = part_of("a.html", markup, encoding="utf-8")
    assert texts(part)[0].split() == html_text(markup).split()
    assert not set(html_text(markup)) & set("\ufdd0\ufdd1\ufdd2")
    edges = [edge for aside in part.asides for edge in aside[:2]]
    assert edges == sorted(set(edges))
