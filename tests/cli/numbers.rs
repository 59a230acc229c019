//! The rule for numbers.

use crate::fixture::{Site, assert_prints, assert_refuses, assert_refuses_at, texts};

#[test]
fn each_kind_is_marked_in_the_page() {
    let source = r#"Hay {{ chess.orbits.total }}; 3 + 1 + 3 = 7; en {{ 1617 | given(source="Carrera, 2.ª ed.") }}; $x = {{ chess.orbits.total }}$; $2^5 = 32$."#;
    let page = Site::saying(source).built().page();
    assert!(page.contains(r#" value="35" data-fact="chess.orbits.total">35</data>"#));
    assert_eq!(texts(&page, "data[data-checked]"), ["3", "1", "3", "7"]);
    assert_eq!(texts(&page, "p data[data-given]"), ["1617"]);
    assert_eq!(texts(&page, "mn[data-fact]"), ["35"]);
    assert_eq!(texts(&page, "mn[data-checked]"), ["2", "5", "32"]);
    assert_eq!(texts(&page, ".sources li"), ["Carrera, 2.ª ed.: 1617."]);
}

#[test]
fn a_typed_number_is_refused_at_its_line_and_column_with_all_the_others() {
    let site = Site::saying(
        "Aquí & allí «hay» 35 órbitas,\n{{ chess.orbits.total }} y *sesenta y cuatro* casillas.\n\n{{ nada }} {{ 1 | nulo }} $x^{ {{ chess.orbits.total }} } = y = 17$",
    );
    let run = site.with("content/b.md", "+++\ntitle = \"Los 9\"\n+++\n").refused(&[
        "a.md:3:19",
        "a.md:4:29",
        "a.md:6:4",
        "a.md:6:19",
        "a.md:6:65",
        "b.md:2:14",
    ]);
    assert!(run.err.ends_with("6 faults\n"), "{}", run.err);
}

#[test]
fn numbers_cannot_be_laundered() {
    assert_refuses_at(
        "strict",
        "",
        r#"{{ 35 }} ⇒ «35» has no origin
        {% set x = 35 %}{{ x }} ⇒ «35» has no origin
        {{ "3" ~ "5" }} ⇒ «35» has no origin
        &#51; ⇒ «3» has no origin
        {{ "35" | calc }} ⇒ is a typed number
        {{ 35 | calc }} ⇒ is a typed number
        {% set n = 35 %}{{ "(n)" | calc }} ⇒ is a typed number
        {{ 35 | words }} ⇒ typed number
        {{ 6 / 2 }} ⇒ has no origin
        {{ [1, 2, 3] | length }} ⇒ has no origin
        36 = 36 ⇒ has no origin
        x = 7 ⇒ has no origin
        $x = 7$ ⇒ has no origin
        $x \approx 3,14$ ⇒ «3,14» has no origin
        1937. Ese año nació. ⇒ has no origin
        $\underbrace{1+\dots+1}_{100}$ ⇒ has no origin
        $4,5$ ⇒ a space after the comma
        $12$ ⇒ has no origin
        $\text{siete}$ ⇒ «siete»
        si*e*te ⇒ «siete»
        sie&shy;te ⇒ «siete»
        DIECISÉIS ⇒ has no origin
        una docena, dos mil ⇒ «dos mil»
        un billón ⇒ has no origin
        m² y ½ y ３ ⇒ «½»
        <b>35</b> ⇒ has no origin
        <div>35</div> ⇒ has no origin
        <svg><text>35</text></svg> ⇒ has no origin
        <span title="35">a</span> ⇒ has no origin
        [a](#contenido "35") ⇒ has no origin
        ![35 discos](favicon.svg) ⇒ has no origin
        ## 35 ⇒ has no origin
        <data value="35" data-fact="chess.orbits.total">35</data> ⇒ only Trebejo
        <span data-notation="counter">35</span> ⇒ only Trebejo
        <data data-checked>35</data> ⇒ only Trebejo
        &#xF0000; ⇒ private-use
        {{ 1617 | given }} ⇒ needs a `source`
        {{ 1617 | given(source=" ") }} ⇒ needs a `source`
        {{ chess.orbits.total }}{{ chess.orbits.total }} ⇒ reads as one number
        {{ chess.orbits.total }},{{ chess.orbits.total }} ⇒ reads as one number
        {{ chess.orbits.total }} {{ chess.orbits.vectors }} ⇒ reads as one number
        {{ chess.orbits.total }}0 ⇒ reads as one number
        {{ "6 * 5" | calc | words }} y dos ⇒ reads as one number
        {{ chess.orbits.total }} millones ⇒ «millones»
        vale −{{ chess.orbits.total }} ⇒ the sign before
        {{ "1 / 3" | calc }} ⇒ decimals never end
        {{ "1 / 2" | calc | words }} ⇒ not a whole number
        {{ "999 / 10" | calc | round }} % ⇒ rounding turns
        {{ "9^9^9" | calc }} ⇒ too large"#,
    );
}

#[test]
fn false_equations_and_claims_stop_the_build() {
    assert_refuses(
        r#"3 + 1 + 1 = 7 ⇒ 3 + 1 + 1 is 5, not 7
        {{ chess.orbits.straight.orbits }} + {{ chess.orbits.oblique.orbits }} = {{ chess.orbits.total }} ⇒ is 28, not 35
        {{ chess.orbits.total }} = {{ chess.orbits.vectors }} ⇒ false equation
        $1 + 1 = 1$ ⇒ is 2, not 1
        $\frac{1}{2} + \frac{1}{3} = \frac{2}{5}$ ⇒ 5/6
        $$2^{10} \approx 1100$$ ⇒ is 1024
        $T_n = 2 \cdot 3 + 1 = 8$ ⇒ is 7
        $3 + 4 \equiv 1 \pmod{5}$ ⇒ leaves 2
        $\sqrt{ {{ chess.orbits.total }} } = {{ chess.orbits.families }}$ ⇒ about 5.9
        $\binom{2}{1} = 1$ ⇒ is 2
        $\sqrt[3]{27} + \lfloor 7/2 \rfloor + \mcd(12, 18) = 11$ ⇒ is 12
        $$\begin{aligned} 3+4 &= 7 && \text{(suma)} \\ &= 4+4 = 8 \end{aligned}$$ ⇒ false equation
        $$\begin{aligned} 3+4 &= 7, \quad \text{(suma)} \\ &= 4+4 = 8 \end{aligned}$$ ⇒ false equation
        $$\begin{aligned} 3 &= 1+2 \\ &\quad + 2+2 \end{aligned}$$ ⇒ is 7
        $$\begin{aligned} x &= y && 1+1=1 \\ &= z \end{aligned}$$ ⇒ is 2
        2/3 = 0,66 ⇒ not 0,66
        1.000 + 1 = 1001 ⇒ the site's signs
        **3** + *1* = 5 ⇒ is 4
        2*3*4 = 25 ⇒ is 24
        2<sup>3</sup> = 9 ⇒ is 8
        {{ vector(x=1, y=2) }} + {{ vector(x=2, y=1) }} = {{ vector(x=3, y=4) }} ⇒ (3, 3)
        ![2 + 2 = 5](favicon.svg) ⇒ is 4
        {{ "2 + 2 = 4" | wrong }} ⇒ not a false equation
        {{ "da mate" | claim(that="chess.piece.N.wins > 0") }} ⇒ `chess.piece.N.wins` is 0
        {{ "hay" | claim(that="chess.orbits.total") }} ⇒ not a condition"#,
    );
}

#[test]
fn what_the_rule_allows() {
    assert_prints(
        Site::empty(),
        r#"Un rey, una torre, dos alfiles y el tercero, en d4 o Cf3; `x = 35`; D₄; H<sub>20</sub>O ⇒ Un rey, una torre, dos alfiles y el tercero, en d4 o Cf3; x = 35; D₄; H20O
        Ve a <https://oeis.org/A225551> o https://oeis.org/A007664. ⇒ Ve a https://oeis.org/A225551 o https://oeis.org/A007664.
        La docencia similar, un milagro y el entonces docente. ⇒ La docencia similar, un milagro y el entonces docente.
        $2^n - 1$, $x_{17}$, $\frac{{a+b}}{c}$ ⇒ 2n−1, x17, a+bc
        $\frac{1}{2} + \frac{1}{3} = \frac{5}{6}$ y $3,14 \approx \frac{22}{7}$ ⇒ 12+13=56 y 3,14≈227
        $3^9 = 19\,683$, $0{,}5 = 50\,\%$, $\sqrt{16} = 4$, $\left(3+4\right)^2 = 49$ ⇒ 39=19 683, 0,5=50%, 16=4, (3+4)2=49
        $\text{mate en {{ chess.piece.Q.longest_mate }} jugadas}$ ⇒ mate en 10 jugadas
        $$\begin{aligned} 10 &= 1+2 \\ &\quad + 3+4 && \text{a} \\ &= 5+5 \\ -3+5 &= 2 \end{aligned}$$ ⇒ 10=1+2+3+4a=5+5−3+5=2
        $\binom{5}{2} = 10$, $90^\circ + 90^\circ = 180^\circ$, $n = 1,2,\dots$, $12 : 4 = 3$ ⇒ (52)=10, 90∘+90∘=180∘, n=1,2,..., 12:4=3
        2*3*4 = 24 y 2¹⁰ = 1024, pero {{ "3 + 1 + 1 = 7" | wrong }} ⇒ 2*3*4 = 24 y 2¹⁰ = 1024, pero 3 + 1 + 1 = 7
        3 + 4 ≡ 2 (mod 5) y $3 \cdot 4 \equiv 2 \pmod{5}$ ⇒ 3 + 4 ≡ 2 (mod 5) y 3⋅4≡2(mod5)
        {{ "0 - 3" | calc }} y {{ "0 - 3" | calc | words }} ⇒ −3 y menos tres
        {{ "3 * 7" | calc | words }} discos, y son {{ "3 * 7" | calc | words }} en total ⇒ veintiún discos, y son veintiuno en total
        {{ "99999 / 100000" | calc | percent(decimals=0) }} y {{ "1 / 30000" | calc | percent(decimals=1) }} ⇒ 99,999 % y 0,003 %
        {{ chess.piece.R2.betza }}; tres + {{ "2 * 2" | calc | words }} = siete ⇒ R2; tres + cuatro = siete
        el {{ chess.orbits.total }} por ciento ⇒ el 35 por ciento
        {{ "5/2" | calc | round }} y {{ "-5/2" | calc | round }} ⇒ 3 y −3"#,
    );
}

#[test]
fn a_number_keeps_its_origin_in_a_title_an_alt_text_and_an_address() {
    let front = "+++\ntitle = \"Las {{ chess.orbits.total }} órbitas de $D_4$\"\ndescription = \"Son {{ chess.orbits.total | words(gender='f') }}\"\n+++\n";
    let body = "![{{ chess.orbits.vectors }} vectores](favicon.svg) [ver](https://example.org/{{ chess.count.8.descriptions }}) <!-- {{ chess.orbits.total }} -->";
    let site = Site::empty().with("content/a.md", format!("{front}{body}")).built();
    site.run("check").passes();
    assert_eq!(texts(&site.page(), "title"), ["Las 35 órbitas de D₄"]);
    for expected in [
        r#"alt="224 vectores""#,
        r#"content="Son treinta y cinco""#,
        r#"href="https://example.org/1320903770111""#,
    ] {
        assert!(site.page().contains(expected), "{expected}");
    }
    assert!(
        site.output()
            .values()
            .filter_map(|bytes| std::str::from_utf8(bytes).ok())
            .all(|text| !text.contains(|c| !('\t'..'\u{f0000}').contains(&c)))
    );
}

#[test]
fn a_site_chooses_its_signs_its_threshold_and_its_names() {
    let settings = "[numbers]\ndecimal = '.'\ngroup = ','\nwords_from = 10\nnames = ['MP3']";
    let cases = r#"{{ "3^9 / 1.6" | calc }}; 0.5 + 1,000 = 1000.5; nueve MP3 ⇒ 12,301.875; 0.5 + 1,000 = 1000.5; nueve MP3"#;
    assert_prints(Site::empty().with("content/site.toml", settings), cases);
    Site::saying("diez").with("content/site.toml", settings).refused(&["«diez»"]);
    Site::saying("mil").with("content/site.toml", "numbers.words_from = false").built();
    Site::saying("dos").with("content/site.toml", "numbers.words_from = 2").refused(&["«dos»"]);
    Site::saying("35").with("content/site.toml", "numbers.names = ['35']").refused(&["site.toml:1:18"]);
}

#[test]
fn given_numbers_are_declared_once_and_need_a_source() {
    let site = Site::empty().with("content/site.toml", "[given.lucas]\nvalue = 1883\nsource = 'Lucas'").with(
        "content/data/precios.yaml",
        "given:\n  precio:\n    source: La tienda\n    torre: 5\n    peon: 0.5\n",
    );
    assert_prints(
        site,
        r#"{{ given.lucas }}, {{ given.precio.peon }}, {{ "given.precio.torre * 2" | calc }} ⇒ 1883, 0,5, 10"#,
    );
    Site::empty()
        .with("content/a.md", "---\ngiven:\n  fecha: 1617\n---\n{{ given.fecha }}")
        .refused(&["a.md:3:3", "needs a `source`"]);
    Site::saying("{{ data.d.n }}")
        .with("content/data/d.json", r#"{"n": 35}"#)
        .refused(&["a.md:3:1", "«35» has no origin"]);
}

#[test]
fn layouts_and_copied_pages_are_held_to_the_rule() {
    Site::saying("Hola")
        .with("templates/page.html", "<title>a</title>\n<p>© 5026</p>{{ page.content }}")
        .refused(&["templates/page.html:2:6"]);
    let site = Site::saying("![Ejes](ejes.svg)").with("content/ejes.svg", "<svg>\n<text>35</text></svg>");
    site.refused(&["content/ejes.svg:2:7"]);
    let site = site.with("content/site.toml", "numbers.unread = ['ejes.svg']").built();
    site.run("check").passes();
    assert!(site.read("dist/numeros.html").contains("<code>ejes.svg</code>"));
}

#[test]
fn the_page_of_numbers_lists_facts_sources_and_claims() {
    let source = r#"## Cuenta

{{ chess.orbits.total }}, {{ "2^5" | calc }}, {{ 1617 | given(source="Carrera") }}, {{ "sí" | claim(that="chess.orbits.total > 2") }}, d4"#;
    let site = Site::saying(source).built();
    let json: serde_json::Value = serde_json::from_str(&site.read("dist/numeros.json")).unwrap();
    let [calculation, fact] = [&json["facts"][0], &json["facts"][1]];
    assert_eq!(
        [&fact["name"], &fact["value"], &fact["appears"][0]],
        ["chess.orbits.total", "35", "a.html#cuenta"]
    );
    assert!(fact["second_proof"].as_str().unwrap().contains("Burnside"));
    assert!(
        calculation["name"] == "2^5"
            && calculation["method"].as_str().unwrap().contains("solo prueba la cuenta")
    );
    assert_eq!(
        [&json["given"][0]["source"], &json["claims"][0]["condition"]],
        ["Carrera", "chess.orbits.total > 2"]
    );
    assert_eq!(texts(&site.read("dist/numeros.html"), ".ledger .value"), ["35", "32", "1617", "«sí»"]);
}
