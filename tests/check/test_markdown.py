"""All of a Markdown file's prose is checked, and a fix leaves its markup whole."""

import json
import subprocess

import pytest

from lexbuild.corpus.passage import clean

BAD = "The clerk depends of the idea."


def places(check, tmp_path, text):
    (tmp_path / "a.md").write_text(text)
    reports = map(json.loads, check("a.md", "--json").stdout.splitlines())
    return [(f["line"], f["column"]) for report in reports for f in report["findings"]]


@pytest.mark.parametrize(
    "text",
    [
        "<details>\n<summary>More</summary>\n@\n</details>",
        '<p align="center">@</p>',
        '<div\n  title="The clerk depends">\n      @\n</div>',
        "<table>\n<tr><td>Price</td><td>@</td></tr>\n<tr>\n  <td>@</td>\n</tr>\n</table>",
        "> <ul><li>Price\n> <li>@</ul>",
        "<!-- A comment\n\nof some lines --> @",
        "<div>\n<pre>x = 1</pre>\n@\n</div>",
        "| Price | <ul><li>Low</li><li>@</li></ul> |\n|---|---|",
        "!!! note\n\n    @\n\n!!! tip\n    @\n\n@",
        '???+ warning inline "Mind"\n\n\t@\n\n\t@',
        '!!! note "@"\n    Mind.',
        '=== "Linux"\n\n    !!! note\n\n        - @\n\n    @',
        "1. First\n\n    !!! note\n\n        @",
        "<div>\n!!! note\n    @\n</div>\n[^1]: @",
        "> [!NOTE]\n> @",
        ":::tip Price\n@\n:::\n\n/// note\n@\n///",
        "Price\n:   @\n\n    @",
        "It rose.[^1] @\n\n[^1]: @\n\n    @",
        "---\n# a comment\ntitle: The clerk depends of you\n---\n\n@",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_prose_is_checked_in_any_block(check, tmp_path, text, line_end):
    lines = enumerate(text.replace("@", BAD).split("\n"), 1)
    expected = [(n, line.index(BAD) + BAD.index("of") + 1) for n, line in lines if BAD in line]
    assert places(check, tmp_path, text.replace("@", BAD).replace("\n", line_end)) == expected


def test_the_marks_of_a_dialect_are_no_words(check, tmp_path):
    blocks = [
        '!!! note "A title"\n    It rose.[^1]',
        '=== "A tab"\n    It fell.{: .wide }',
        "/// tip | A hint\n///",
        "::: package.module\n    options: none",
    ]
    (tmp_path / "a.md").write_text("\n\n".join(blocks))
    reports = map(json.loads, check("a.md", "--json").stdout.splitlines())
    texts = [clean(report["text"]) for report in reports]
    assert texts == ["A title", "It rose.", "A tab", "It fell.", "A hint"]


@pytest.mark.parametrize(
    "text",
    [
        "<pre>\n@\n</pre>",
        "<div><pre><code>\n<p>@</p>\n</code></pre></div>",
        "<script>\n// @\n</script>",
        "<!--\n@\n-->",
        '<img alt="@">',
        "!!! note\n\n    ```\n    @\n    ```\n\n        @",
        "```\n!!! note\n\n    @\n```",
        "The clerk mentioned `at` the idea.",
        "The clerk depends `of the idea`.",
        "The clerk depends <kbd>of</kbd> the idea.",
        "The clerk depends on `!`.",
        "Type `@` there.",
        "Type <code>@</code> there.",
        "<!-- lexbuild: ignore -->\n\n<p>@</p>",
        "<div>\n<!-- lexbuild: off -->\n@\n<!-- lexbuild: on -->\n</div>",
    ],
)
def test_code_and_comments_are_not_checked(check, tmp_path, text):
    text = f"{BAD}\n\n{text.replace('@', BAD)}\n\n{BAD}"
    assert [line for line, _ in places(check, tmp_path, text)] == [1, text.count("\n") + 1]


def patched(check, tmp_path, name, text):
    (tmp_path / name).write_text(f"{text}\n")
    done = check(name, "--diff")
    assert done.returncode == 1, done.stderr
    command = ["git", "apply", "-p0", "--allow-empty"]
    subprocess.run(command, input=done.stdout.encode(), cwd=tmp_path, check=True)
    return (tmp_path / name).read_text().removesuffix("\n")


@pytest.mark.parametrize(
    ("bad", "good"),
    [
        ("mentioned **at** the idea", "mentioned the idea"),
        ("mentioned ***at*** the idea", "mentioned the idea"),
        ("mentioned _**at**_ the idea", "mentioned the idea"),
        ("mentioned <b>at</b> the idea", "mentioned the idea"),
        ("**mentioned at** the idea", "**mentioned** the idea"),
        ("mentioned *at the idea*", "mentioned *the idea*"),
        ("mentioned **at\nthe idea**", "mentioned **the idea**"),
        ("mentioned\nat\nthe idea", "mentioned\nthe idea"),
        ("mentioned [at the idea](a.md)", "mentioned [the idea](a.md)"),
        ("depends **of** the idea", "depends **on** the idea"),
        ("depends [of](a.md) the idea", "depends [on](a.md) the idea"),
        ("depends of `the` idea", "depends on `the` idea"),
        ("listened **the radio**", "listened to **the radio**"),
        ('[listened](a.md "A title") the radio', '[listened](a.md "A title") to the radio'),
        ("listened\nthe radio", "listened\nto the radio"),
    ],
)
@pytest.mark.parametrize(("first", "later"), [("", ""), ("> ", "> "), ("- ", "  ")])
def test_a_fix_leaves_markup_whole(check, tmp_path, bad, good, first, later):
    bad, good = (f"{first}The clerk {words}.".replace("\n", f"\n{later}") for words in (bad, good))
    assert patched(check, tmp_path, "a.md", bad) == good


@pytest.mark.parametrize(
    "text",
    [
        "The clerk mentioned [at](a.md) the idea.",
        'The clerk mentioned <a href="a.md">at</a> the idea.',
        "The clerk depends [of the idea].\n\n[of the idea]: a.md",
        "The clerk depends [of the idea][].\n\n[of the idea]: a.md",
        "She enjoys **to** swim.",
    ],
)
def test_a_fix_that_would_harm_markup_is_offered_in_no_format(check, tmp_path, text):
    assert patched(check, tmp_path, "a.md", text) == text
    (finding,) = json.loads(check("a.md", "--json").stdout)["findings"]
    assert finding["fix"] is None
    assert "fixes" not in check("a.md", "--output-format", "sarif").stdout


@pytest.mark.parametrize("word", ["_at_", "<i>at</i>"])
def test_emphasis_in_plain_text_goes_with_its_word(check, tmp_path, word):
    text = f"The clerk mentioned {word} the idea."
    assert patched(check, tmp_path, "a.txt", text) == "The clerk mentioned the idea."
