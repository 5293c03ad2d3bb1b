"""Importing through the page's routes, and exporting again."""

import html

from support.web import body, problem

WEAPONS = "Waffe\tAK\tPK\tHA\tSchaden\n<b>Säbel</b>\t3\tB\t9\t1W8\nDolch\t2\tA\t\t1W4\n"
GAPPED = "von;bis;Text\n1;40;Stolpert\n51;100;Flucht\n"


def preview(client, content, **query):
    response = client.post("/import/ennya/preview", content=content, params=query)
    assert response.status_code == 200, response.text
    return response.text


def own(campaign, kind):
    return [item.record for item in campaign.library("ennya").items(kind) if item.id]


def test_a_preview_stores_nothing_and_an_import_can_be_undone(client, campaign):
    page = preview(client, WEAPONS, kind="weapons")
    assert "&lt;b&gt;Säbel" in page
    assert "replaces the house values of: Dagger" in page
    assert own(campaign, "weapons") == []
    done = client.post("/import/ennya?kind=weapons", content=WEAPONS.encode("cp1252"))
    assert body(done) == "/library/ennya/weapons"
    assert [each.damage for each in own(campaign, "weapons")] == ["1W4", "1W8"]
    assert "changes your own" in preview(client, WEAPONS, kind="weapons")
    change = campaign.library("ennya").last_change().id
    assert client.post("/library/ennya/undo", json={"change": change}).status_code == 204
    assert own(campaign, "weapons") == []


def test_one_bad_row_keeps_all_out(client, campaign):
    faulty = WEAPONS + "Axt\tschnell\tB\t9\t1W8\n"
    assert "row 4" in preview(client, faulty, kind="weapons").lower()
    problem(client.post("/import/ennya?kind=weapons", content=faulty), 422)
    assert own(campaign, "weapons") == []


def test_a_character_with_an_unknown_weapon_is_named_in_the_preview(client, campaign):
    characters = "Name;LP;Waffen\nAda;30;Langschwret\n"
    assert "did you mean 'Langschwert'" in html.unescape(
        preview(client, characters, kind="characters")
    )
    problem(client.post("/import/ennya?kind=characters", content=characters), 422)
    assert own(campaign, "characters") == []


def test_a_gap_is_named_and_mended_only_on_request(client, campaign):
    page = preview(client, GAPPED, kind="fumble_table")
    assert "41-50" in page
    assert 'id="mend"' in page
    problem(client.post("/import/ennya?kind=fumble_table", content=GAPPED), 422)
    body(client.post("/import/ennya?kind=fumble_table&mend=true", content=GAPPED))
    assert own(campaign, "fumble_table")[0].rows[0].text.de == "Stolpert"


def test_an_export_imports_to_the_same_entries(client, campaign):
    body(client.post("/import/ennya?kind=weapons", content=WEAPONS))
    before = [item.record for item in campaign.library("ennya").items("weapons")]
    exported = client.get("/export/ennya/weapons.csv?lang=de")
    assert "Ennya%20Waffen.csv" in exported.headers["content-disposition"]
    body(client.post("/import/ennya?kind=weapons", content=exported.content))
    assert [item.record for item in campaign.library("ennya").items("weapons")] == before
    problem(client.get("/export/ennya/rules.csv"), 404)
    problem(client.get("/export/ennya/unheard_of.csv"), 404)


def bow(campaign):
    return next(each for each in own(campaign, "weapons") if each.name.de == "Bogen")


def test_what_the_books_table_has_no_column_for_stays_a_house_value(client, campaign):
    body(
        client.post("/import/ennya?kind=weapons", content="Waffe;AK;PK;Schaden;HA\nBogen;5;A;2W6;")
    )
    assert (bow(campaign).missile, bow(campaign).damage, bow(campaign).ha) == (True, "2W6", None)
    assert [bow(campaign).mark(key) for key in ("missile", "ak")] == ["house", "own"]


def test_a_value_changed_in_an_export_is_the_groups(client, campaign):
    exported = client.get("/export/ennya/weapons.csv").text
    assert exported.count("2W6+3") == 1
    body(client.post("/import/ennya?kind=weapons", content=exported.replace("2W6+3", "3W12+1")))
    assert [bow(campaign).mark(key) for key in ("damage", "ak")] == ["own", "house"]


def test_a_column_headed_by_an_own_weapon_is_its_skill(client, campaign):
    body(
        client.post(
            "/import/ennya?kind=weapons", content="Waffe;Angr.-Kl.;PK;Schaden\nHippe;3;B;1W8"
        )
    )
    body(client.post("/import/ennya?kind=characters", content="Name;LP;Hippe\nAda;30;W12"))
    assert own(campaign, "characters")[0].skills == {"Hippe": "W12"}


def test_reichweite_is_a_swords_reach_and_a_bows_range(client, campaign):
    cells = "Waffe;Schaden;RA%;Reichweite\nSchwert;1W6;-20%;2\nBogen;1W8;(2) -20%;60"
    body(client.post("/import/trauma?kind=weapons", content=cells))
    found = [item.record for item in campaign.library("trauma").items("weapons") if item.id]
    assert [(each.reach, each.range, each.load) for each in found] == [(2, None, 0), (None, 60, 2)]


def test_a_column_is_assigned_by_hand_and_another_kind_is_offered(client, campaign):
    cells = "Rüstung;Dicke;HA\nFell;2;5"
    assert '<option value="rs">' in preview(client, cells, kind="armours")
    assert '<option value="rs" selected>' in preview(client, cells, kind="armours", column="1:rs")
    problem(client.post("/import/ennya?kind=armours&column=rs", content=cells), 422)
    body(client.post("/import/ennya?kind=armours&column=1:rs&column=2:", content=cells))
    assert [(each.rs, each.ha) for each in own(campaign, "armours")] == [(2, None)]
    assert 'data-kind="weapons"' in preview(client, WEAPONS, kind="armours")


def test_a_column_of_one_kind_of_effect_is_offered_in_the_pages_language(client):
    client.headers["Accept-Language"] = "de"
    page = preview(client, "Wurf;Text\n1-6;Au", kind="tables")
    assert '<option value="effects.condition">Effekte: Zustand<' in page


def test_a_conditions_name_outranks_the_word_for_a_status(client, campaign):
    campaign.library("ennya").save("conditions", {"name": "Bewusstlos", "rounds": 4})
    body(client.post("/import/ennya?kind=tables", content="Wurf;Text;Effekte\n1-6;Au;Bewusstlos"))
    (effect,) = own(campaign, "tables")[0].rows[0].effects
    assert (effect.kind, effect.name) == ("condition", "Bewusstlos")


def test_a_name_in_one_language_keeps_the_other(client, campaign):
    both = "Waffe;Waffe (en);AK;PK;Schaden\nSichel;Sickle;3;A;1W4"
    for content in (both, "Weapon;AK;PK;Damage\nSickle;4;A;1d4", "Waffe;AK;PK;TP\nSichel;5;A;1W4"):
        body(client.post("/import/ennya?kind=weapons", content=content))
        (sickle,) = own(campaign, "weapons")
        assert (sickle.name.de, sickle.name.en) == ("Sichel", "Sickle")
    assert sickle.ak == 5


def test_corrections_come_before_the_content(client, campaign):
    def send(typed, path=""):
        query = {"kind": "weapons", "corrections": len(typed.encode())}
        return client.post(f"/import/ennya{path}", content=typed + WEAPONS, params=query)

    page = send('{"rows": {"2": ["</textarea>Säge", "x", "B", "9", "1W8"]}}', "/preview").text
    assert ">&lt;/textarea&gt;Säge</textarea>" in page
    for unreadable in ("{", '{"rows": {"0": []}}', '{"rows": {"2": [1]}}'):
        assert "corrections cannot be read" in send(unreadable).text
    body(send('{"rows": {"2": ["Säge", "3", "B", "9", "1W8"], "3": []}}'))
    assert [each.name.de for each in own(campaign, "weapons")] == ["Säge"]
