//! A site written for an earlier release keeps building, and says the same.

use crate::fixture::{Site, assert_prints, texts};

#[test]
fn a_site_in_the_first_release_s_syntax_builds() {
    let site = Site::empty()
        .with(
            "content/site.toml",
            "title = 'Viejo'\n[numbers]\nnames = ['MP3']\n[given.lucas]\n\
            value = 1883\nsource = 'Lucas'\n[extra]\nlema = '*Nada* sin origen'",
        )
        .with("content/data/d.yaml", "activo: yes\nprecios: { '3': barato }\nmitad: 0.5")
        .with(
            "content/b.md",
            "---\ntitle: Otra\nweight: 2\nlayout: page.html\ntoc: no\ndate: 2026-01-31\n\
            tags: [a]\n---\n{% <theorem id='t' title='Uno'> %}Es el [](#t).{% </theorem> %}\n\n\
            {% <lamina> %}{{ hanoi_steps(discs=1) }}Pie{% </lamina> %}",
        )
        .with(
            "templates/mios.html",
            "{% component lamina(id='') %}\
            {{ numbered(kind='figure', id=id) }}{{ body | dedent }}{{ end_numbered() }}{% endcomponent %}\
            {% component lemma(de='') %}Lema de {{ de }}{% endcomponent %}",
        );
    assert_prints(
        site,
        "{{ chess.orbits.total }}, {{ given.lucas }}, {{ site.extra.lema }}, MP3 \
            ⇒ 35, 1883, Nada sin origen, MP3
        {% set n %}{{ chess.orbits.total }}{% endset %}{{ n | words }} {{ n == 35 }} {{ \"n + 1\" | calc }} \
            ⇒ treinta y cinco true 36
        {{ chess.orbits.total | str | trim }} {{ <lemma de={chess.orbits.total}/> }} ⇒ 35 Lema de 35
        {{ data.d.precios[3] }} {{ \"sí\" if data.d.activo else \"no\" }} {{ \"data.d.mitad * 3\" | calc }} \
            ⇒ barato sí 1,5
        {{ nim(heaps=[3, 5]) == \"3-5\" }} {{ chess.piece.B.colour_bound == true }} \
            {{ nim(heaps=\"3-5\").heaps | sort | list }} ⇒ true true 3 y 5
        {{ \"gcd(12,18) + max(1,2)\" | calc }} y {{ \"2/3\" | calc | round(precision=2) }} \
            y {{ \"10×8\" | given(source=\"Carrera\") }} ⇒ 8 y 0,67 y 10×8
        $2^{ {{ hanoi(discs=3).discs }} } - 1 = 7$, $3,14 \\approx \\frac{22}{7}$ \
            y {{ \"1 + 1 = 3\" | wrong }} ⇒ 23−1=7, 3,14≈227 y 1 + 1 = 3
        {% filter claim(that=\"chess.piece.R.wins > 0\") %}La torre *gana*{% endfilter %} ⇒ La torre gana",
    );
}

const SETTINGS: &str = r#"title = "Reciente"
description = "Matemáticas *ilustradas*."
author = "La redacción"
base_url = "https://example.org/sitio/"
menu = [{ title = "Bloques", link = "bloques.md" }]
bibliography = "refs.bib"
sort = "date"
tags = true
search = true
feed = true

[numbers]
level = "strict"
decimal = ","
group = "."
words_from = 3
names = ["MP3"]
page = "cifras"

[math.macros]
doble = '2 \cdot #1'

[downloads]
figures = false
single_file = true
epub = true

[given.precio]
source = "La tienda"
torre = 5
dama = 9

[given.tiempo]
source = "Estación del instituto"
file = "data/tiempo.csv"

[solvers.trigo]
command = ["echo", '{"total": {"value": 15, "meaning": "Granos"}, "parte": "1/3"}']
timeout = 10
method = "Duplicación."

[extra]
lema = "Nada sin origen"
"#;

const BIBLIOGRAPHY: &str = "@article{bouton, author = {Bouton, Charles L.}, year = {1901},
    title = {Nim, a game with a complete mathematical theory}, journal = {Annals of Mathematics}}";

const BLOCKS: &str = r#"---
title: Bloques
description: Una muestra.
author: Ana
draft: false
order: 2
figure: torre
toc: true
template: page.html
level: normal
chosen: [27]
date: 2026-01-31
tags: [juegos]
lang: es
extra: { nivel: fácil }
given:
  edad: { value: 8, source: La caja }
---
\newcommand{\N}{\mathbb{N}}

## Enunciados {#enunciados}

Nivel {{ page.extra.nivel }}, desde los {{ given.edad }} años y con 27 fichas.

Véanse [](#suma), [](#par), [](#thm-impar), [](#torre), [](#datos), [](#gauss) y \eqref{cuadrado}.

Lo resolvió @bouton [p. 35] en {{ 1901 | given(source="@bouton") }} [@bouton, p. 36].

{% <theorem id="suma" title="De Gauss"> %}
$$\sum_{k=1}^n k = \frac{n(n+1)}{2}$$ {#gauss .identity}
{% </theorem> %}

{% <proof> %}Por inducción.{% </proof> %}

::: {.lemma #par title="Paridad"}
Si $n \in \N$, entonces $n(n+1)$ es par.
:::

::: {#thm-impar}
\begin{align}
(2k+1)^2 &= 4k^2 + 4k + 1 \label{cuadrado}
\end{align}
:::

::: {.callout-note}
Una nota.
:::

{% <exercise> %}Resuelve $2x+1 = x+3${.unchecked}.{% </exercise> %}
{% <solution> %}Es $x = 2$.{% </solution> %}
{% <aside title="En llano"> %}Sin fórmulas.{% </aside> %}

{% <figure id="torre"> %}
{{ hanoi_phases(discs=2) }}
{{ nim_position(heaps=[3, 5, 7]) }}
{{ chess_moves(betza="nN", from="e4", own=["e5"], enemy=["g3"]) }}
{{ plot(f="x^2", from=-1, to="pi", marks=[[1, 1, "aquí"]], x_label="$x$") }}
{{ bars(values=given.tiempo.lluvia_mm, labels=given.tiempo.mes) }}
{{ histogram(values=given.tiempo.lluvia_mm, width=10) }}
{{ graph(edges=[[1, 2], [1, 3, "triple"]], layout="tree", directed=true, highlight=[2]) }}
{{ grid(cells=nim.table.3.sums, heat=true, path=[[0, 0], [1, 1]]) }}

Dibujos.
{% </figure> %}

{% <table id="datos" sortable={true}> %}
Movimientos.

| Discos | Pasos |
|--:|--:|
{% for torre in [hanoi(discs=n) for n in range(start=2, end=4)] %}
| {{ torre.discs }} | {{ torre.moves }} |
{% endfor %}
{% </table> %}
"#;

const CONGRUENCES: &str = r"+++
title = 'Restos'
modulus = 5
date = 2026-02-01
+++
Aquí $3 + 4 = 2$ y $2 \cdot 3 \equiv 1$.
";

const PRINTS: &str = r#"{{ given.precio.dama }}, {{ site.extra.lema }}, MP3 ⇒ 9, Nada sin origen, MP3
    {{ trigo.total }}, {{ trigo.parte | fraction }}, {{ given.tiempo.lluvia_mm[0] }} ⇒ 15, 1/3, 33,5
    {{ hanoi(discs=10, pegs=4).moves }}, {{ nim(heaps="1-3-5-7", misere=true).winning }} ⇒ 49, no
    {{ "2^20" | calc }} y {{ "2^20" | calc | round(digits=2) }} ⇒ 1.048.576 y 1.000.000
    {{ "(1 + sqrt(5)) / 2" | calc | round(decimals=3) }} ⇒ 1,618
    {{ "is_prime(2^31 - 1)" | calc }}, {{ "binomial(52, 5) mod 1000" | calc }} ⇒ sí, 960
    {{ "2/3" | calc | percent(decimals=1) }} ⇒ 66,7 %
    {{ "2^40" | calc | scale(decimals=1) }} ⇒ 1,1 billones
    {{ "3 * 7" | calc | words(gender="f") | capitalize }} piezas ⇒ Veintiuna piezas
    {{ "2 + 3" | calc | binary(width=4) }} ⇒ 0101
    {{ 12000 | given(source="Un libro") | year }}, {{ 15 | chosen | roman }} ⇒ 12000, XV
    {{ [7, 8] | chosen | list(conjunction="o") }}; {{ ["a", "b", "c"] | count }} ⇒ 7 u 8; 3
    grano{{ trigo.total | pluralize }} {{ "*así*" | markdown }} ⇒ granos así
    {{ "Vale más" | claim(that="given.precio.dama > given.precio.torre") }} ⇒ Vale más
    {{ <concept of="leap" text="salto"/> }} ⇒ salto
    No es cierto que {{ "3 + 1 + 1 = 7" | wrong }}. ⇒ No es cierto que 3 + 1 + 1 = 7.
    $\doble{3} = 6$ y $\sqrt{x^2} = \lvert x \rvert${.identity} ⇒ 2⋅3=6 y x2=|x|
    El 91 no es primo. El 25 % de 80 es 20. ⇒ El 91 no es primo. El 25 % de 80 es 20."#;

/// The release is commit 169195b, and the syntax is that of its manual.
#[test]
fn a_site_in_the_last_release_s_syntax_builds() {
    let site = Site::empty()
        .with("content/site.toml", SETTINGS)
        .with("content/refs.bib", BIBLIOGRAPHY)
        .with("content/data/tiempo.csv", "Mes;Lluvia (mm)\nenero;33,5\nfebrero;\nmarzo;41\n")
        .with("content/bloques.md", BLOCKS)
        .with("content/restos.md", CONGRUENCES)
        .with("content/borrador.md", "---\ndraft: true\n---\nPendiente.");
    let site = assert_prints(site, PRINTS);

    let blocks = site.read("dist/bloques.html");
    assert_eq!(
        texts(&blocks, ".prose > p")[..2],
        [
            "Nivel fácil, desde los 8 años y con 27 fichas.",
            "Véanse Teorema 1, Lema 1, Teorema 2, Figura 1, Tabla 1, (1) y (2)."
        ]
    );
    assert_eq!(texts(&blocks, ".byline"), ["Ana", "31 de enero de 2026"]);
    assert_eq!(
        texts(&blocks, ".heading").join("; "),
        "Teorema 1 · De Gauss; Demostración; Lema 1 · Paridad; Teorema 2; Nota; Ejercicio 1; Solución; \
         En llano"
    );
    assert_eq!(texts(&blocks, "figcaption"), ["Figura 1. Dibujos.", "Tabla 1. Movimientos."]);
    assert_eq!(texts(&blocks, "td"), ["2", "3", "3", "7"]);
    assert_eq!(texts(&blocks, "a[href*=bouton]"), ["Bouton (1901, p. 35)", "Bouton, 1901, p. 36"]);
    assert_eq!(texts(&blocks, "[data-verdict=tested]"), ["∑k=1nk=n(n+1)2(1)", "(2k+1)2=4k2+4k+1(2)"]);
    assert_eq!(texts(&blocks, "[data-verdict=unchecked]"), ["2x+1=x+3", "x=2"]);
    assert_eq!(texts(&site.read("dist/restos.html"), "[data-verdict=proved]"), ["3+4=2", "2⋅3≡1"]);
    assert_eq!(texts(&site.read("dist/index.html"), ".cards h2"), ["Restos", "Bloques", "Prueba"]);
    for file in ["cifras.json", "feed.xml", "buscar.html", "etiquetas/juegos.html", "descargas/libro.epub"] {
        assert!(site.path("dist").join(file).exists(), "{file}");
    }
}
