//! Scenes and steps, as far as a build goes. `tests/browser/scenes.test.js` moves them.

use crate::fixture::{Site, assert_refuses_as, assert_start, texts};

/// The right triangle of sides 3, 4 and 5, whose measures are known by heart.
const TRIANGLE: &str = "A = point(0, 0)\nB = point(4, 0)\nC = point(0, 3)\nf(x) = x^2";

fn fence(lines: &str) -> String {
    format!("```scene s\n{lines}\n```")
}

fn site(lines: &str, prose: &str) -> Site {
    Site::saying(&format!("::: {{#fig-s}}\n{}\n\nPie.\n:::\n\n{prose}", fence(lines)))
}

/// Each line is `expression ⇒ what it prints`, with a filter after ` | ` if it needs one.
#[track_caller]
fn assert_values(start: &str, cases: &str) {
    let (mut lines, mut prose, mut expected) = (start.to_owned(), String::new(), Vec::new());
    for (index, case) in cases.lines().enumerate() {
        let (source, printed) = case.split_once('⇒').unwrap();
        let (expression, filter) = source.split_once(" | ").unwrap_or((source, "fraction"));
        let filter = if printed.contains(['(', 'í', 'n']) && filter == "fraction" {
            String::new()
        } else {
            format!("| {filter}")
        };
        lines += &format!("\nv{index} = {expression}");
        prose += &format!("`{}` {{{{ scene.s.v{index} {filter} }}}}\n\n", expression.trim());
        expected.push(format!("{} {}", expression.trim(), printed.trim()));
    }
    let site = site(&lines, &prose).built();
    let found = texts(&site.page(), ".prose > p");
    let wrong = Vec::from_iter(found.iter().zip(&expected).filter(|(found, expected)| found != expected));
    assert!(wrong.is_empty() && found.len() == expected.len(), "{wrong:#?}");
}

#[test]
fn constructions_are_exact_where_they_are_rational() {
    assert_values(
        TRIANGLE,
        "midpoint(B, C) ⇒ (2; 1,5)
        A + 2*(B - C)/3 ⇒ (8/3, −2)
        centroid(A, B, C) ⇒ (4/3, 1)
        centroid(polygon(A, B, (4, 4), (0, 1))) ⇒ (2,4; 1,4)
        circumcenter(A, B, C) ⇒ (2; 1,5)
        incenter(A, B, C) ⇒ (1, 1)
        orthocenter(A, B, (1, 3)) ⇒ (1, 1)
        foot(A, line(B, C)) ⇒ (1,44; 1,92)
        reflect(A, line(B, C)) ⇒ (2,88; 3,84)
        reflect(C, B) ⇒ (8, −3)
        reflect(B, circle(A, 2)) ⇒ (1, 0)
        rotate(C, 90°, B) ⇒ (1, −4)
        rotate(rotate(B, 30°), 60°).y ⇒ 4
        dilate(C, 1/2, B) ⇒ (2; 1,5)
        translate(C, vector(A, B)) ⇒ (4, 3)
        vertex(polygon(B, C, 4), 3) ⇒ (−3, −1)
        intersection(perpendicular_bisector(A, B), parallel_through(C, line(A, B))) ⇒ (2, 3)
        intersection(angle_bisector(B, A, C), segment(B, C)) ⇒ (12/7, 12/7)
        intersection(perpendicular_through(A, line(B, C)), line(C, (1, 3))) ⇒ (2,25; 3)
        intersection(line(C, (1, 3)), circle(A, 5), 1) ⇒ (−4, 3)
        intersection(circle(A, 5), line(C, (1, 3)), 2) ⇒ (4, 3)
        intersection(ray(C, (1, 3)), circle(A, 5)) ⇒ (4, 3)
        intersection(circle(A, 5), circle((8, 0), 5), 2) ⇒ (4, −3)
        intersection(line(B, (5, 1)), circle(A, B)) ⇒ (0, −4)
        intersection(arc(A, (5, 0), (0, 5)), line(C, (1, 3))) ⇒ (4, 3)
        intersection(f, line((0, 2), (1, 2)), 2).x | round(decimals=6) ⇒ 1,414214
        intersection(graph(1/x), graph(x), 2).x | round(decimals=6) ⇒ 1,000000
        slope(tangent((5, 0), circle(A, 3), 2)) ⇒ −3/4
        slope(tangent((3, 4), circle(A, 5))) ⇒ −3/4
        slope(tangent(3, f)) ⇒ 6
        slope(tangent(1, curve(t^2, t^3, t, 0, 2))) ⇒ 3/2
        distance(B, C) ⇒ 5
        distance(A, line(B, C)) ⇒ 12/5
        distance((7, 4), segment(A, B)) ⇒ 5
        distance(A, (2, 2)) / distance(A, (3, 3)) ⇒ 2/3
        distance(A, (1, 1)) | round(decimals=12) ⇒ 1,414213562373
        degrees(angle(B, A, C)) ⇒ 90
        degrees(angle(C, A, (-1, -1))) ⇒ 135
        degrees(oriented_angle(C, A, B)) ⇒ 270
        angle(A, B, C) | round(decimals=5) ⇒ 0,64350
        area(polygon(A, C, B)) ⇒ 6
        area(circle(A, B, C)) / pi ⇒ 25/4
        area(sector(A, B, C)) / pi ⇒ 4
        length(polygon(A, B, C)) ⇒ 12
        radius(incircle(A, B, C)) ⇒ 1
        vector(A, B) * vector(B, C) ⇒ −16
        f'(3) + f''(1) + derivative(f)(1) + derivative(x^4, 3)(1) ⇒ 34
        derivative(sum(x^k / k!, k, 0, 3))(0) ⇒ 1
        derivative(sin(x) * exp(x) / sqrt(x))(1) | round(decimals=6) ⇒ 2,612372
        integral(f, 0, 2) ⇒ 8/3
        integral(sin(x), 0, pi) | round(decimals=6) ⇒ 2,000000
        integral(sqrt(1 - x^2), -1, 1) | round(decimals=3) ⇒ 1,571
        area(region(x^3, x, -1, 1)) | round(decimals=2) ⇒ 0,50
        riemann(f, 0, 2, 4) ⇒ 7/4
        riemann(f, 0, 2, 4, rule=\"right\") ⇒ 15/4
        riemann(f, 0, 2, 4, rule=\"trapezoid\") ⇒ 11/4
        riemann(f, 0, 2, 2, 1/2) ⇒ 5/2
        product(k, k, 1, 5) ⇒ 120
        if(A.x < B.x, 1/3, 2) ⇒ 1/3
        collinear(A, B, (9, 0)) and not collinear(A, B, C) ⇒ sí
        concyclic(A, B, C, (4, 3)) and not concyclic(A, B, C, (4, 4)) ⇒ sí
        concurrent(line(A, B), line(A, C), line(B, C)) ⇒ no
        parallel(line(A, B), line(C, (1, 3))) and perpendicular(line(A, B), line(A, C)) ⇒ sí
        lies_on((8, -3), segment(B, C)) or not lies_on((8, -3), line(B, C)) ⇒ no",
    );
}

#[test]
fn a_point_on_a_path_starts_at_the_nearest_place() {
    assert_values(
        TRIANGLE,
        "point(6, 8, on=circle(A, 5)) ⇒ (3, 4)
        point(6, 8, on=arc(A, (5, 0), (-5, 0))) ⇒ (3, 4)
        point(6, -1, on=arc(A, (5, 0), (-5, 0))) ⇒ (5, 0)
        point(9, 1, on=segment(A, B)) ⇒ (4, 0)
        point(9, 1, on=line(A, B)) ⇒ (9, 0)
        point(-1, 1, on=polygon(A, B, C)) ⇒ (0, 1)
        point(1/3, 1/9, on=graph(f)) ⇒ (1/3, 1/9)
        point(3, 0, on=f) ⇒ (1, 1)
        slider(0, 7, step=1, value=3) ⇒ 3",
    );
}

#[test]
fn every_name_has_a_spanish_twin() {
    assert_values(
        "A = punto(0, 0, fijo=sí)\nB = punto(4, 0)\nC = punto(0, 3)\nn = deslizador(1, 9, paso=1, valor=4)\nejes(x=[-1, 5])
        P = punto(6, 8, sobre=circunferencia(A, 5))\ndescripción \"Todo\"\nmuestra n {decimales=3}\nafirma alineados(A, B, punto_medio(A, B))
        dibuja polígono(A, B, C), lugar(punto_medio(A, P), P), arco(A, B, C), curva(t, t, t, 0, 1), región(x, 0, 1) {azul discontinua}",
        "baricentro(A, B, C) + circuncentro(A, B, C) + incentro(A, B, C) + ortocentro(A, B, C) ⇒ (13/3; 3,5)
        intersección(mediatriz(A, B), bisectriz(B, A, C)) ⇒ (2, 2)
        corte(paralela_por(C, recta(A, B)), perpendicular_por(B, segmento(A, B))) ⇒ (4, 3)
        gira(refleja(C, semirrecta(A, B)), 90º) + pie(C, recta(A, B)) ⇒ (3, 0)
        distancia(B, C) + área(A, B, C) + grados(angulo(B, A, C)) ⇒ 101
        pendiente(tangente(1, gráfica(x²))) + derivada(sen(x))(0) + suma(k, k, 1, n) ⇒ 13
        paralelas(recta(A, B), recta(B, A)) y no perpendiculares(recta(A, B), recta(B, C)) ⇒ sí
        concíclicos(A, B, C, (4, 3)) o concurrentes(recta(A, B), recta(A, C), recta(B, C)) ⇒ sí",
    );
}

#[test]
fn arithmetic_is_that_of_calc() {
    let expressions = "-2^2; 2^-1 * 3; 2^3^2; 10 - 3 - 2; 12 / 2 / 3; -7 mod 3; 7 % 4; 4! / 3!; 2 ** 3 × 2; (-8)^(1/3); root(81, 4); \
        binomial(7, 3); gcd(12, 18) + lcm(4, 6); min(3, 1, 2) - max(1, 2); floor(-1.5) + ceil(1.2); abs(-3) + 0; log(8, 2); e^2; ln(3); \
        tan(1); sec(1); cot(1); arcsin(0.3); arccos(-0.3); arctan(2); sinh(1); tanh(1); arsinh(2); arccosh(2); artanh(0.5); pi / 7";
    let (mut lines, mut prose) = (TRIANGLE.to_owned(), String::new());
    for (index, expression) in expressions.split(';').enumerate() {
        lines += &format!("\nv{index} = {expression}");
        prose += &format!(
            "{{{{ scene.s.v{index} | round(decimals=20) }}}}\n\n{{{{ \"{expression}\" | calc | round(decimals=20) }}}}\n\n"
        );
    }
    let printed = texts(&site(&lines, &prose).built().page(), ".prose > p");
    assert_eq!(printed.len(), 2 * expressions.split(';').count());
    for (pair, expression) in printed.chunks(2).zip(expressions.split(';')) {
        assert_eq!(pair[0], pair[1], "{expression}");
    }
}

#[test]
fn what_does_not_exist_is_none_and_is_not_drawn() {
    let lines = format!(
        "{TRIANGLE}\nX = intersection(line(A, B), line(C, (1, 3)))\nI = integral(1/x, -1, 1)\ndraw X\nshow X.x"
    );
    let page = site(&lines, "{{ scene.s.X.x is none }} {{ scene.s.I is none }}").built().page();
    assert_eq!(texts(&page, ".prose > p, .readouts dd, text[display=none]"), ["X", "no existe", "true true"]);
}

#[test]
fn known_theorems_hold_and_count_as_tested_statements() {
    let lines = "A = point(0, 0)\nB = point(7, 0)\nC = point(2, 5)\nc = circle(A, B, C)\nP = point(7, 4, on=c)\nI = incenter(A, B, C)
        claim collinear(foot(P, A, B), foot(P, B, C), foot(P, C, A))
        claim angle(A, B, C) + angle(B, C, A) + angle(C, A, B) == 180°
        claim concurrent(angle_bisector(A, B, C), angle_bisector(B, C, A), angle_bisector(C, A, B))
        claim distance(I, c.center)^2 == c.radius * (c.radius - 2 * distance(I, line(A, B)))
        claim distance(A, B) + distance(B, C) > distance(A, C)
        claim distance(B, C) / sin(angle(B, A, C)) == 2 * c.radius
        k = slider(-2, 2, step=1)
        claim (k^2 - 1) / (k - 1) == k + 1
        claim integral(abs(x), -1, k + 3) == (1 + (k + 3)^2) / 2";
    let site = site(lines, "");
    let report = site.run("build --json").passes().json();
    assert_eq!(
        report[0]["statements"],
        serde_json::json!({ "proved": 1, "tested": 7, "unchecked": 0 }),
        "{report:?}"
    );
    site.run("check").passes();
    let ledger = texts(&site.read("dist/numeros.html"), "body").concat();
    assert!(ledger.contains("Se cumple en 4 posiciones de lo que se mueve, en todas las que hay, con aritmética exacta. Se saltó una"), "{ledger}");
}

fn in_pages(cases: &str) -> String {
    let in_page = |case: &str| {
        let (lines, message) = case.split_once('⇒').unwrap();
        format!("{} ⇒ {message}\n", fence(&format!("{TRIANGLE}\n{}", lines.trim())).replace('\n', "¶"))
    };
    cases.lines().map(in_page).collect()
}

#[test]
fn a_false_claim_says_where_it_fails() {
    let cases = "claim distance(B, C) == 6 ⇒ 8:7 false claim: `distance(B, C) == 6` does not hold as drawn, with B = (4, 0), C = (0, 3); its sides are 5 and 6
        claim perpendicular(line(A, B), line(A, C)) ⇒ does not hold with A = (
        claim angle(A, B, C) < 170° ⇒ ° and 170°
        claim sqrt(2) == 1.41421356237309504 ⇒ does not hold
        n = slider(0, 60, step=1, value=1)¶claim is_prime(n^2 + n + 41) ⇒ does not hold with n = 40
        P = point(0, 1, on=circle((0, 0), 1))¶claim P.y > -0.9 ⇒ does not hold with P = (
        a = slider(1, 2, value=1)¶claim integral(exp(x), 0, a) == exp(a) - a ⇒ does not hold with a =";
    assert_refuses_as("false-statement", &in_pages(cases));
    assert_refuses_as(
        "untestable",
        &in_pages("claim intersection(line(A, B), parallel_through(C, line(A, B))) == A ⇒ never exists"),
    );
}

#[test]
fn a_mistake_points_at_its_place_and_suggests_what_was_meant() {
    let cases = "M = midpont(A, B) ⇒ 8:5 unknown function `midpont`; did you mean `midpoint`?
        centro = A¶draw cenrto ⇒ 9:6 unknown name `cenrto`; did you mean `centro`?
        draw M¶M = A ⇒ 8:6 `M` is used before its definition
        drwa A ⇒ 8:1 a line cannot start with `drwa`; did you mean `draw`?
        draw A {dahsed} ⇒ 8:9 unknown style `dahsed`; did you mean `dashed`?
        draw circle(A) ⇒ 8:6 `circle` takes (centre, point), (centre, radius) or (point, point, point), and is given (a point)
        P = point(1,5, 2) ⇒ decimals have a point
        g(x) = 2x ⇒ 8:9 expected an operator or the end of the line, and found `x`; a product needs its sign
        draw segment(A, B ⇒ 8:17 expected `,` or `)` after this
        A = point(1, 1) ⇒ 8:1 `A` is defined twice
        show A.z ⇒ 8:8 unknown member of a point `z`
        show AB ⇒ a segment is `segment(A, B)`
        n = slider(0, 5, vaule=2) ⇒ 8:18 unknown argument `vaule`; did you mean `value`?
        n = slider(0, 5, value=9) ⇒ 8:24 this value is outside the slider's range
        P = point(1, 1, on=A) ⇒ 8:20 `A` is a point, and a line
        draw locus(B, A) ⇒ a slider, or a point that was defined with `on=`
        claim distance(A, B) ⇒ 8:7 `distance(A, B)` is a number, and a condition
        show A + 1 ⇒ does not take a point and a number
        show derivative(f, A.x) ⇒ its value at a is `f'(a)`
        n = slider(0,5,step=0,5) ⇒ 8:23 expected another named argument, and found `5`; in a scene, decimals have a point
        show rotate(B, 90) ⇒ in radians unless it has its sign
        axes(x=[3, 1]) ⇒ 8:8 a range is two numbers
        g(x) = g(x)¶show g(1) ⇒ too deeply
        show sum(sum(sum(i, i, 1, 999), j, 1, 999), k, 1, 999) + sum(sum(i*j, i, 1, 9999), j, 1, 9999) ⇒ too long
        g(x) = x*x+x¶h(x) = g(g(g(g(g(g(g(g(x))))))))¶i(x) = h(h(h(h(h(h(h(h(x))))))))¶j(x) = i(i(i(i(i(i(i(i(x))))))))¶k(x) = j(j(j(j(j(j(j(j(x))))))))¶show k(k(k(k(k(k(k(k(A.x)))))))) ⇒ this scene is too large";
    assert_refuses_as("argument", &in_pages(cases));
    assert_refuses_as("latex", &in_pages("draw A {label=\"$\\frac{$\"} ⇒ 8:15 the formula of a label"));
    // What follows from a mistake is no further fault.
    let site = site("A = pont(0, 0)\nB = A + (1, 1\ndraw A, B\nclaim A == B", "{{ scene.s.B.x }}");
    assert_start(&site.faults(""), &["argument content/a.md:5:5", "argument content/a.md:6:13"]);
}

#[test]
fn a_scene_sees_facts_and_hands_on_their_origins() {
    let lines = "O = point(1, 2)\nr = given.radio\nk = 7\nn = chess.orbits.total + given.radio\nc = circle(O, r) {blue}";
    let site = site(
        lines,
        "{{ scene.s.O.x }} {{ scene.s.k }} {{ scene.s.r }} {{ scene.s.n }} {{ scene.s.c.center }}",
    )
    .with("content/site.toml", "numbers.level = 'strict'\n[given.radio]\nvalue = 3\nsource = 'Un libro'")
    .built();
    let marked = |attribute: &str| texts(&site.page(), &format!(".prose > p [{attribute}]"));
    assert_eq!(
        [marked("data-chosen"), marked("data-given"), marked("data-fact='scene.s.n'")],
        [vec!["1", "7", "1", "2"], vec!["3"], vec!["38"]]
    );
    site.run("check").passes();
}

#[test]
fn two_pages_may_give_their_scenes_one_name() {
    let page =
        |side: u8| format!("{}\n\n{{{{ scene.s.d }}}}", fence(&format!("A = point({side}, 0)\nd = 2 * A.x")));
    let site = Site::saying(&page(4)).with("content/b.md", page(5)).built();
    assert_eq!(
        ["a", "b"].map(|name| texts(&site.read(&format!("dist/{name}.html")), ".prose > p").concat()),
        ["8", "10"]
    );
    site.run("check").passes();
}

#[test]
fn a_scene_is_read_wherever_and_however_a_fence_is_written() {
    let text = "\u{feff}# Uno\n\n{% <figure> %}\n    ```Escena\n    A = punto(0, 0)\n    ```\n    Pie\n{% </figure> %}\n\n\
        - Lista\n\n  ~~~ {.scene}\n\tB = point(1, 1)  # nota\n  ~~~\n\n> ```scene  tres \n> C = point(−1, .5)\n>\n> ```\n\n\
        {# ```scene\nmal\n``` #}\n\n````markdown\n```scene\nmal\n```\n````\n";
    let site = Site::empty().with("content/a.md", text.replace('\n', "\r\n")).built();
    assert_eq!(texts(&site.page(), ".drawing text"), ["A", "B", "C"]);
    assert_eq!(texts(&site.page(), "pre"), ["```scene mal ```"]);
}

#[test]
fn a_scene_is_a_figure_like_any_other_and_its_texts_stay_text() {
    let lines = format!(
        "{TRIANGLE}\ndraw polygon(A, B, C) {{label=\"<b>&\"}}\nshow \"</script><i>\" = A.x, B\nclaim A.x<A.x+1"
    );
    let site = site(&lines, "")
        .with("content/site.toml", "base_url = 'https://example.org/'\ndownloads.epub = true");
    site.put("content/quieta.md", fence("draw segment((0, 0), (1, 1))"));
    let (site, page) = (&site, site.run("build").passes().out + &site.page());
    assert!(page.contains(r#"aria-label="Figura con el triángulo ABC; los puntos A, B y C.""#));
    assert_eq!(texts(&page, ".drawing :is(b, i)"), [""; 0]);
    assert_eq!(texts(&page, ".readouts :is(dt, dd)"), ["</script><i>", "= 0", "B", "= (4, 0)"]);
    assert!(
        site.read("dist/descargas/a/fig-s.svg").contains("&lt;b&gt;&amp;")
            && site.path("dist/descargas/a/fig-s.png").is_file()
    );
    assert!(site.read("dist/index.html").contains(r#"data-point="A""#));
    assert!(page.contains("js/scene.js") && !site.read("dist/quieta.html").contains("js/scene"));
    site.run("check").passes();
    site.edit("dist/a.html", r#"data-verdict="tested""#, r#"data-verdict="proved""#);
    site.run("check").fails(&["changed after the build"]);
}

#[test]
fn steps_hold_each_picture_with_its_text() {
    let steps = "{% <figure id='p'> %}\n{% <steps> %}\n{% for n in [1, 2] %}\n{{ bars(values=[n, 3], highlight=[0]) }}\n\
        Con *{{ hanoi(discs=n).moves }}*.\n{% endfor %}\n{% </steps> %}\n\nPie.\n{% </figure> %}";
    let site = Site::saying(steps).built();
    assert_eq!(
        texts(&site.page(), ".step:has(.drawing) > p, figcaption"),
        ["Con 1.", "Con 3.", "Figura 1. Pie. SVG PNG"]
    );
    assert_eq!(site.read("dist/descargas/a/p.svg").matches("#f2c14e").count(), 2);
    site.run("check").passes();
    assert_refuses_as(
        "markup",
        "{% <figure> %}{% <steps> %}Nada{% </steps> %}Pie{% </figure> %} ⇒ holds no drawing",
    );
    let own = Site::saying("{{ <steps/> }}")
        .with("templates/mios.html", "{% component steps() %}Míos{% endcomponent %}")
        .built();
    assert_eq!(texts(&own.page(), ".prose"), ["Míos"]);
}

#[test]
fn the_examples_of_the_manual_build_in_silence() {
    let (manual, gallery) = (include_str!("../../docs/scenes.md"), include_str!("../../docs/gallery.md"));
    let first = manual.split("````").nth(1).unwrap().split_once('\n').unwrap().1;
    let scenes = Vec::from_iter(
        gallery.split("```").filter(|block| block.starts_with("scene")).map(|scene| format!("```{scene}```")),
    );
    assert_eq!(scenes.len(), 8);
    let site = Site::saying(&scenes.join("\n\n")).with("content/euler.md", first);
    assert_eq!(site.run("build --level strict").passes().err, "");
    assert_eq!(texts(&site.read("dist/euler.html"), ".prose > p"), ["Al principio, H=(2,2)."]);
}

#[test]
fn the_view_holds_what_is_worth_seeing() {
    // Gives the left, right, bottom and top of a scene's view.
    let view = |lines: &str| {
        let data: serde_json::Value =
            serde_json::from_str(&texts(&site(lines, "").built().page(), ".drawing > script")[0]).unwrap();
        let number = |path: &str| data.pointer(&format!("/view/{path}")).unwrap().as_f64().unwrap();
        let (left, top) = (number("left"), number("top"));
        [left, left + number("size/0") / number("scale/0"), top - number("size/1") / number("scale/1"), top]
    };
    let [left, right, bottom, top] = view("r = slider(1, 5, value=1)\ndraw circle((0, 0), r)");
    assert!(left < -5.0 && right > 5.0 && bottom < -5.0 && top > 5.0);
    let [_, right, bottom, top] = view("k = slider(0, 1, value=1)\ndraw graph(k * (x - 8) * (x - 12))");
    assert!(right > 12.0 && bottom < -4.0 && top < 20.0, "{right} {bottom} {top}");
    let [left, right, ..] = view(
        "F = point(0, 1)\nQ = point(2, -1, on=line((-4, -1), (4, -1)))\n\
        P = intersection(perpendicular_bisector(F, Q), line(Q, Q + (0, 1)))\ndraw locus(P, Q), P",
    );
    assert!(right - left < 20.0, "{left} {right}");
}
