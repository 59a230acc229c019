//! Tera beside Markdown and LaTeX.

use crate::fixture::{Site, assert_prints, assert_refuses, assert_refuses_as, texts};

#[test]
fn facts_behave_as_numbers_in_conditions_and_texts() {
    assert_prints(
        Site::empty(),
        "{% if chess.orbits.total == 35 and 34 < chess.orbits.total %}sí{% endif %} ⇒ sí
        {% if chess.orbits.total != 35 or chess.piece.N.wins %}mal{% else %}bien{% endif %} ⇒ bien
        {{ 'mal' if chess.piece.N.longest_mate else 'bien' }} \
            {{ 'bien' if not chess.piece.N.wins else 'mal' }} ⇒ bien bien
        {{ chess.piece.R.mobility_mean == chess.piece.BN.mobility_mean and 35 in [chess.orbits.total] and \
            chess.orbits.total is odd }} ⇒ true
        {{ 'son ' ~ chess.orbits.total ~ ' y ' ~ vector(x=-2, y=1) }} ⇒ son 35 y (−2, 1)
        {{ [chess.orbits.vectors, chess.orbits.total] | sort | join(sep=' y ') }} ⇒ 35 y 224
        {% set b = 'RN' %}{{chess.piece[b].longest_mate}} {{ piece(betza='R', board=5).longest_mate }} ⇒ 11 10
        {% for n in [2, 3] %}{{ '2^n' | calc }}{{ '; ' if not loop.last else '' }}{% endfor %} ⇒ 4; 8
        {{ nada | default(value='nada') }}{% if site.extra.x is not defined %}, no{% endif %} ⇒ nada, no
        `{{ 35 }}` y {% raw %}{{ crudo }}{% endraw %}{# 35 #} ⇒ {{ 35 }} y {{ crudo }}
        $\\frac{{{ chess.orbits.total }}}{x}$ y \\${{ chess.orbits.total }} ⇒ 35x y $35
        {{ '<script>alert(a)</script> & más' }} ⇒ <script>alert(a)</script> & más",
    );
}

#[test]
fn nothing_is_silently_false_ignored_or_printed() {
    assert_refuses_as(
        "template",
        r#"{{ chess.orbits.totl }} ⇒ did you mean `chess.orbits.total`?
        {{ ches.orbits.total }} ⇒ did you mean `chess`?
        {{ "chess.orbit.total * 2" | calc }} ⇒ did you mean `chess.orbits`?
        {% if tipo %}a{% endif %} ⇒ unknown name `tipo`
        {% set p = chess.piece.R %}{% if p.win %}a{% endif %} ⇒ did you mean `p.wins`?
        {{ chess.orbits.total | word }} ⇒ did you mean `words`?
        {{ chess.orbits.total | round(decimal=2) }} ⇒ did you mean `decimals`?
        {{ hanoi_step(discs=2) }} ⇒ did you mean `hanoi_steps`?
        {{ hanoi_steps(disc=2) }} ⇒ did you mean `discs`?
        {% <figur> %}a{% </figur> %} ⇒ did you mean `figure`?
        {% include "/etc/passwd" %} ⇒ unknown template
        {% include "../content/p0.md" %} ⇒ unknown template
        {{ get_env(name="HOME") }} ⇒ unknown function
        {{ chess.orbits }} ⇒ a group, not a value
        {{ chess.piece.N.longest_mate }} ⇒ has no value
        {{ chess.orbits.total * 2 }} ⇒ through `calc`
        {{ chess.orbits.total | length }} ⇒ cannot be used on a fact
        {{ chess.orbits.total | reverse }} ⇒ cannot be used on a fact
        {% if chess.orbits.total == "35" %}a{% endif %} ⇒ cannot compare
        {{ chess.orbits.total } ⇒ never closed
        { chess.orbits.total }} ⇒ closes no tag
        {% if true %}a ⇒ never closed with `{% endif %}`
        {% fi true %} ⇒ unknown statement `fi`
        {% endfor %} ⇒ closes nothing
        {% block a %}{% endblock %} ⇒ belongs in a layout
        {% <aside titulo="a"> %}a{% </aside> %} ⇒ did you mean `title`?
        {{ <concept of="line"/> }} ⇒ needs the argument `text`
        {{ "$\beta$" }} ⇒ each backslash twice
        {{ "$a \times b$" }} ⇒ `\times` is no LaTeX
        {{ 25.000 | given(source="a") }} ⇒ 25000, if its point marks thousands, or 25
        {{ "min(2,5, 3)" | calc }} ⇒ `2.5, 3`, with a decimal, or `2, 5, 3`
        {{ ("son " ~ chess.orbits.total)[:5] }} ⇒ cut apart
        {{ }} ⇒ empty
        {{ “a” }} ⇒ quotes are straight
        ${{chess.orbits.total}}$ ⇒ needs its spaces"#,
    );
    assert_refuses_as(
        "latex",
        r#"$\frac{1}$ ⇒ bad LaTeX
        \begin{align} x ⇒ never closed
        $$¶x¶¶y¶$$ ⇒ an empty line inside
        $\nada$ ⇒ bad LaTeX"#,
    );
    assert_refuses_as(
        "argument",
        r#"{{ piece(betza="RX").wins }} ⇒ at letter 2
        {{ nim_game(positions=["3-5", "2-4"]) }} ⇒ more than one row
        {{ nim_position(heaps=[99]) }} ⇒ the limit is
        {{ hanoi_steps(discs=64) }} ⇒ 1 to 6 discs
        {{ hanoi(discs=-1).moves }} ⇒ from 0 to 10000"#,
    );
}

#[test]
fn runaway_templates_and_deep_nesting_are_refused() {
    let endless = "{% for a in range(end=99999) %}{% for b in range(end=99999) %}{% endfor %}{% endfor %}";
    let doubling =
        r#"{% set_global s = "ab" %}{% for i in range(end=60) %}{% set_global s = s ~ s %}{% endfor %}"#;
    let recursive =
        format!("{{% component r() %}}{}{{% endcomponent %}}{{{{ <r/> }}}}", "{{ <r/> }}".repeat(9));
    let (quotes, braces, brackets) =
        (">".repeat(5000), "{".repeat(70) + "x" + &"}".repeat(70), "(".repeat(5000));
    assert_refuses(&format!(
        "{endless} ⇒ the limit is\n{doubling} ⇒ the limit is\n{recursive} ⇒ depth\n{quotes} a \
            ⇒ the limit is\n${braces}$ ⇒ the limits are\n{{{{ {brackets} }}}} ⇒ the limit is"
    ));
    Site::saying(&"palabra ".repeat(600_000)).refused(&["content/a.md", "the limit is 4 MiB"]);
    Site::saying(&format!("${} x$ {}", "\\sqrt".repeat(1900), "<div>".repeat(20_000)))
        .with("content/site.toml", "downloads.epub = true")
        .run("build")
        .passes();
}

#[test]
fn a_site_overrides_layouts_and_adds_components() {
    let site = Site::saying(
        "{% <cita de=\"Lucas\"> %}Son {{ chess.orbits.total }}.{% </cita> %}\n\n\
        {% include \"pie.md\" %}",
    )
    .with("content/b.md", "# Otra")
    .with(
        "templates/mios.html",
        "{% component cita(de) %}\
            <q>{{ body }}</q> ({{ de }}, {{ site.title }}){% endcomponent %}",
    )
    .with("templates/pie.md", "*Fin* `{{ x }}`")
    .with(
        "templates/page.html",
        "{% extends \"base.html\" %}{% block main %}\
            {{ page.content }}<ul>{% for p in pages %}<li>{{ p.title }}</li>{% endfor %}</ul>{% endblock %}",
    )
    .with("static/css/page.css", "p{}")
    .built();
    assert_eq!(
        texts(&site.page(), "main p, main li"),
        ["Son 35. (Lucas, Artículos)", "Fin {{ x }}", "Prueba", "Otra"]
    );
    assert_eq!(site.read("dist/css/page.css"), "p{}");
    Site::saying("a")
        .with("templates/page.html", "<p>\n{{ page.titel }}")
        .refused(&["templates/page.html:2:4", "`page.title`"]);
    Site::saying("a").with("templates/page.html", "<p>\n{% if %}").refused(&["templates/page.html:2:"]);
}

#[test]
fn a_template_means_what_it_says() {
    assert_prints(
        Site::empty(),
        "{% set x %}hola{% endset %}{{ x is starting_with(pat='ho') }} {{ x[0:2] }} {{ x | length == 4 }} \
            ⇒ true ho true
        {% filter truncate(length=4) %}hola mundo{% endfilter %} ⇒ hola…
        {{ nim(heaps=[3, 5]).heaps is containing(pat=3) }} ⇒ true
        {{ ['Nim misère', 'Zeta', 'Nim', 'Álgebra'] | sort | join(sep='; ') }} \
            ⇒ Álgebra; Nim; Nim misère; Zeta
        {{ ['<b>a</b>', 'c'] | join(sep='<br>') | safe }} ⇒ ac
        {% set a = '2 - 5' | calc %}${{ a }}^2 = 9$, ${ {{ a }} }^2$, \
            $x \\cdot {{ a }}$, $({{ a }})^2$, $x = {{ a }}$ ⇒ (−3)2=9, (−3)2, x⋅(−3), (−3)2, x=−3
        {{ a }}² = 9 y {% set t = -2 %}${{ t }}^2 = 4$ y ${{ '2/3' | calc | fraction }}^2$ \
            ⇒ (−3)² = 9 y (−2)2=4 y (2/3)2
        {% for i in range(end=hanoi(discs=2).moves) %}a{% endfor %} {{ 'hola'[0] }} {{ ['a', 'b'][1:][0] }} \
            {{ {'a': 'c'}?['a'] }} ⇒ aaa h b c
        {% set salto = <concept of='leap' text='salto'/> %}{{ salto }} \
            {{ [['b', 'x'], ['a', 'y']] | sort(attribute='0') | first | last }} ⇒ salto y
        {% filter truncate(length=14) %}son {{ chess.orbits.total }} órbitas en total{% endfilter %} \
            ⇒ son 35 órbitas…
        {{ ('son ' ~ chess.orbits.total ~ ' o más') | replace(from='o más', to='justas') | upper }} \
            ⇒ SON 35 JUSTAS
        {% component veces(n=1) %}{{ n | words }}{% endcomponent %}{{ <veces n={chess.orbits.total}/> }} \
            ⇒ treinta y cinco
        {{ 0.1 + 0.2 == 0.3 }} {{ hanoi.solution.3.moves[3].disc | capitalize }} ⇒ true Disco 3",
    );
}

#[test]
fn lists_and_words_are_good_spanish() {
    assert_prints(
        Site::empty(),
        "{{ ['padres', 'hijos'] | list }}; {{ ['agua', 'hielo'] | list }}; {{ ['a', '*Índice*'] | list }} \
            ⇒ padres e hijos; agua y hielo; a e Índice
        {% set n = nim(heaps=[7, 8, 11, 110]).heaps %}{{ [n[0] | words, n[1] | words] | \
            list(conjunction='o') }} ⇒ siete u ocho
        {{ [n[0], n[2]] | list(conjunction='o') }}; {{ [n[0], n[3]] | list(conjunction='o') }} \
            ⇒ 7 u 11; 7 o 110
        {% set m = '10^6' | calc %}{{ m | words }} discos, {{ m | words }} de piezas, {{ m | words }} \
            más, {{ 'm + 1' | calc | words }} discos \
            ⇒ un millón de discos, un millón de piezas, un millón más, un millón un discos
        {% set v = '3 * 7' | calc | words %}{{ v }} ganan; {{ v }} *grandes* discos; {{ v }} por ciento \
            ⇒ veintiuno ganan; veintiún grandes discos; veintiuno por ciento
        {% set u = '3 - 2' | calc | words %}{{ u }} gana; {{ u }} pierde; {{ u }} mate; {{ u }} problema \
            ⇒ uno gana; uno pierde; un mate; un problema
        {{ u }} gran salto; {{ m | words }} restantes; con {{ m | words }} ganamos; {{ m | words }} \
            gramos ⇒ un gran salto; un millón restantes; con un millón ganamos; un millón de gramos
        {{ ['*Torre*', 'Alfil'] | sort | list }} ⇒ Alfil y Torre
        {% set by = nim(heaps=[3, 5, 7]).moves | group_by(attribute='leave') %}{% for k, v in by %}\
            {{ k }};{% endfor %}{{ by[4] | count }} ⇒ 2;4;6;1
        {{ '2 - 1' | calc }} ÷ {{ '1/3' | calc | fraction }} = 3 ⇒ 1 ÷ (1/3) = 3",
    );
}

#[test]
fn a_copy_of_the_embedded_templates_behaves_as_they_do() {
    let page = "## A\n\n## B\n\n## C\n\n{% <figure> %}{{ hanoi_play(discs=3) }}Pie{% </figure> %}\n\n\
        {{ chess.piece.N.wins }}, {{ 1617 | given(source='Carrera') }}, {{ 'sí' | claim(that='2 > 1') }}";
    let site = Site::saying(page)
        .with("content/b/c.md", "+++\ntitle = '{{ chess.piece.N.wins }}'\nauthor = 'Yo'\n+++")
        .with(
            "content/site.toml",
            "base_url = 'https://example.org/'\nmenu = [{ title = 'A', link = 'a.md' }]",
        )
        .built();
    let original = site.output();
    for (name, bytes) in crate::fixture::files_in(concat!(env!("CARGO_MANIFEST_DIR"), "/templates").as_ref())
    {
        site.put(&format!("templates/{}", name.display()), [b"{# Copia #}".as_slice(), &bytes].concat());
    }
    assert!(site.built().output() == original);
}
