//! Settings, data and solvers' results are read as they are written.

use crate::fixture::{Site, assert_prints, assert_start, texts};

const LONG: &str = "123456789012345678901234567890123456789";

#[test]
fn no_number_passes_through_a_float() {
    let site = Site::empty()
        .with("content/site.toml", format!("[given.t]\nsource = 'a'\nr = 1.41421356237309504880\nn = {LONG}\nm = 1_000"))
        .with("content/data/y.yaml", format!("given:\n  y: {{ source: a, r: 1.41421356237309504880, n: {LONG} }}\nr: 0.30000000000000000001"))
        .with("content/data/j.json", format!(r#"{{"given": {{"j": {{"source": "a", "r": 1.41421356237309504880, "n": {LONG}}}}}}}"#));
    let mut cases = String::from(
        r#"{{ 1.41421356237309504880 | given(source="a") }} ⇒ 1,4142135623730950488
        {{ data.y.r | given(source="a") }}; {{ "data.y.r * 10" | calc }}; {{ given.t.m }} ⇒ 0,30000000000000000001; 3,0000000000000000001; 1000"#,
    );
    for format in ["t", "y", "j"] {
        cases += &format!(
            "\n{{{{ given.{format}.r }}}}; {{{{ given.{format}.n | year }}}} ⇒ 1,4142135623730950488; {LONG}"
        );
    }
    assert_prints(site, &format!("{cases}\n{{{{ {LONG} | given(source='a') | year }}}} ⇒ {LONG}"));
}

#[test]
fn a_given_that_could_be_thousands_is_refused_at_its_own_value() {
    let settings = "[given.a]\nvalue = 1.125\nsource = 'a'\n[given.b]\nvalue = 1.500\nsource = 'b'\n[given.c]\nvalue = true\nsource = 'c'";
    let site = Site::saying("{{ given.b }}")
        .with("content/site.toml", settings)
        .with("content/data/given.yaml", "d: { source: d, value: 25.000 }");
    assert_start(
        &site.faults(""),
        &[
            "data content/data/given.yaml:1:24 `25.000` has two readings: 25000, if its point marks thousands, or 25,",
            "setting content/site.toml:5:9 `1.500` has two readings: 1500, if its point marks thousands, or 1.5,",
            "setting content/site.toml:8:9 a given value is a number",
        ],
    );
    assert_prints(
        Site::empty().with("content/site.toml", "numbers.decimal = '.'"),
        "{{ 1.500 | given(source='a') }} ⇒ 1.5",
    );
}

#[test]
fn yaml_s_letters_and_words_stay_what_they_are() {
    let data = "piezas: [K, Q, R, B, N, y, n]\nactivo: no\nbase: &b { a: uno }\notra: { <<: *b, c: dos }";
    let site =
        Site::empty().with("content/data/d.yml", data).with("content/b.md", "---\ndraft: yes\n---\n35");
    assert_prints(
        site,
        r#"{{ data.d.piezas | join(sep=" ") }} ⇒ K Q R B N y n
        {{ data.d.activo }}, {{ "mal" if data.d.activo else "bien" }}, {{ data.d.activo == false and data.d.activo == "no" }} ⇒ no, bien, true
        {{ data.d.otra.a }} y {{ data.d.otra.c }} ⇒ uno y dos"#,
    );
}

#[test]
fn a_large_yaml_file_is_read_and_a_bomb_is_refused() {
    Site::saying("{{ data.d[-1] }}").with("content/data/d.yaml", "- a\n".repeat(400_000)).built();
    let bomb: String =
        (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    Site::saying("")
        .with("content/data/d.yaml", format!("a0: &a0 x\n{bomb}"))
        .refused(&["the limit is 1000000 values"]);
    for name in ["content/data/d.yaml", "content/data/d.json"] {
        Site::saying("").with(name, "[".repeat(100) + &"]".repeat(100)).refused(&["the limit is 64 levels"]);
    }
}

#[test]
fn latex_between_double_quotes_is_refused() {
    for front in [
        "+++\ntitle = \"$\\beta$\"\n+++",
        "---\ntitle: \"$a \\times b$\"\n---",
        "---\ntitle: \"$\\sqrt x$\"\n---",
    ] {
        Site::empty().with("content/a.md", front).refused(&["a.md:2:", "single quotes", "1 fault"]);
    }
    let page = Site::empty()
        .with("content/a.md", "+++\ntitle = '$\\beta$'\ndescription = \"a\\nun lado\"\n+++")
        .built()
        .page();
    assert_eq!(texts(&page, "h1, .lead"), ["β", "a un lado"]);
}

#[cfg(unix)]
#[test]
fn a_solver_s_texts_stay_text() {
    let output = r#"{"a": "a*b*c", "b": "x | y\n# z", "c": "\\frac{x_a}{y}", "mes": "2024/01", "g": {"_k_": "[v](w)"}}"#;
    let page = "{{ s.a }} {{ s.a | upper }} {{ s.a | split(pat='*') | join(sep='_') }} {{ s.a | markdown }} {{ s.mes }}\n\n\
        {% for k, v in s.g %}{{ k }} {{ v }}{% endfor %} {{ s.g._k_ == '[v](w)' }}\n\n${{ s.c }}$\n\n| a |\n|---|\n| {{ s.b }} |";
    let site = Site::saying(page)
        .with("content/site.toml", "solvers.s.command = ['cat', 's.json']")
        .with("s.json", output)
        .built();
    assert_eq!(
        texts(&site.page(), ".prose > p, td"),
        ["a*b*c A*B*C a_b_c abc 2024/01", "_k_ [v](w) true", "xay", "x | y # z"]
    );
    assert_eq!(texts(&site.page(), ".prose em, mfrac"), ["b", "xay"]);
}

#[cfg(unix)]
#[test]
fn a_key_with_a_point_is_not_the_member_of_another() {
    let site = Site::saying("{{ s['p.q'] }} {{ s.p.q }} {{ s['a.b'] }}")
        .with("content/site.toml", "solvers.s.command = ['cat', 's.json']")
        .with("s.json", r#"{"p.q": 5, "p": {"q": 7}, "a.b": 9}"#)
        .built();
    assert_eq!(texts(&site.page(), "p > [data-fact='s.p.q'], p > [data-fact='s.a.b']"), ["7", "9"]);
    site.run("check").passes();
}
