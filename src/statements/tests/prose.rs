//! Statements in prose.

use crate::maths::syntax::numerals::Dialect;
use crate::statements::in_plain_text;
use crate::statements::read::PageSettings;
use crate::statements::verdict::{Statement, Verdict};

const SITE: Dialect = Dialect::Site { decimal: ',', group: Some('\u{202f}') };

fn find(text: &str, dialect: Dialect) -> Vec<Statement> {
    in_plain_text(text, dialect, &|_| vec![PageSettings::default()])
}

/// A letter for each statement: True, False, Rounded, Malformed or Skipped.
fn verdicts(text: &str, dialect: Dialect) -> String {
    let letter = |statement: Statement| match statement.objections().first().map(|link| &link.verdict) {
        Some(Verdict::Malformed(_)) => 'M',
        Some(Verdict::Rounded(_)) => 'R',
        Some(_) => 'F',
        None if statement.checked.is_empty() => 'S',
        None => 'T',
    };
    find(text, dialect).into_iter().map(letter).collect()
}

fn assert_all(expected: &str, dialect: Dialect, texts: &str) {
    let wrong: Vec<_> = texts
        .lines()
        .map(str::trim)
        .map(|text| (text, verdicts(text, dialect)))
        .filter(|(_, found)| found != expected)
        .collect();
    assert!(wrong.is_empty(), "expected {expected}: {wrong:#?}");
}

#[test]
fn true_equations() {
    let texts = "3 + 1 + 3 = 7
        Son 2 · 3 × 4 * 5 / 6 ÷ 2 = 10 en total.
        (225 + 3·1 + 4·15) / 8 = 36
        2⁶⁴ − 1 = 18 446 744 073 709 551 615 movimientos
        2⁻² = 0,25
        2^3^2 = 512 = 2^9
        8,75 + 5,25 = 14,00
        1/4 = 25 %
        (1, 2) + (2, 1) = (3, 3)
        2(2, −1) = (4, −2)
        3 < 2² ≤ 4 ≠ 5 > 1/2 ≥ 0,5
        22/7 ≈ 3,14
        2^10 ≈ 1000
        2^64 ≈ 1,8 × 10^19
        2^40 ≈ 1,1 billones
        √2 ≈ 1,414
        1/3 = 0,333…
        x = 3 + 4 = y = 7
        3 + 4 ≡ 2 (mod 5)
        17 mod 5 = 2
        5! = 120
        mcd(12, 18) + ⌊7/2⌋ = 9
        2^(1/3) ≈ 1,26
        el 25 % de 80 = 20
        17 ≡ 2 (mód. 5)
        ¡3 + 4 = 7!
        la suma (3 + 4 = 7) y nada más
        resulta −3 + 5 = 2";
    assert_all("T", SITE, texts);
    assert_all("T", Dialect::Unknown, texts);
}

#[test]
fn false_equations() {
    let texts = "3 + 1 + 1 = 7
        ¡3 + 1 + 1 = 7!
        hacen falta 3 + 1 + 1 = 7 movimientos, que no son pocos
        1 + 1 = 2 = 1 + 2
        2⁸ − 1 = 256
        (1, 2) + (2, 1) = (3, 4)
        2 + 2 < 4
        √2 = 3
        √2 · √2 = 3
        mcd(12, 18) = 4
        144:12=14
        25 % de 80 = 25
        2 + 2 ≠ 4
        2^10 ≈ 1100
        1/4 = 20 %
        0,1 + 0,2 = 0,4
        n = 3 + 4 = m = 8
        3 + 4 ≡ 1 (mod 5)
        2^64 − 1 = 18 446 744 073 709 551";
    assert_all("F", SITE, texts);
    assert_all("F", Dialect::Unknown, texts);
    assert_all(
        "F",
        SITE,
        "√2 = 1\nla mitad de 7 + 5 = 13\ntres + cuatro = ocho\n35 = 36\n2/3 = 0,66\n1 + 1 = 10\n22/7 ≈ 3,15",
    );
    assert_all("R", Dialect::Unknown, "22/7 ≈ 3,15\n2/3 = 0,66");
    assert_all("T", Dialect::Unknown, "10/3 = 3,33\n0,333 × 3 = 1");
}

#[test]
fn the_message_gives_the_true_value() {
    assert_eq!(
        find("3 + 1 + 1 = 7", SITE)[0].links[0].verdict,
        Verdict::False(crate::text::bilingual::bilingual!(
            "false equation: 3 + 1 + 1 is 5, not 7",
            "igualdad falsa: 3 + 1 + 1 es 5, y no 7"
        ))
    );
}

#[test]
fn saying_a_number_twice_proves_nothing() {
    assert_all(
        "S",
        SITE,
        "36 = 36\n(36) = 36,0\n36 ≈ 36\n36 ≤ 36\n3 + 4 = 3 + 4\n−36 = −36\nx = 7\n1/0 = 5\n9^9^9 = 1",
    );
}

#[test]
fn untidy_writing_is_markup() {
    let texts = "2⁸-1=255
        2¹²=4.096
        2^10 - 1 = 1.023
        1 + 0,023 = 1.023
        2^16 = 65,536
        1.5 + 1,5 = 3
        2^32 = 4.294.967.296
        8x8=64 casillas
        12 : 4 = 3
        - 3 + 4 = 7
        1.- 3 + 4 = 7
        12 + 13 = 25[3]
        Solución 3 : 4 + 4 = 8
        | a | 15 + 27 = 42 |
        \\(7 \\times 8 = 56\\)
        3 € + 4 € = 7 €
        el paso 1 100 + 200 = 300";
    assert_all("T", Dialect::Unknown, texts);
    assert_all(
        "F",
        Dialect::Unknown,
        "5 +2 +2 =11\n2¹²=4.097\nPaso 1: 3 x 4 = 13 cm\n8-3=6\n1000 + 23 = 1 024",
    );
    assert_all("M", Dialect::Unknown, "2^32 = 4.294.9.67.296");
    assert_all("TF", Dialect::Unknown, "Si 1+1=2 y 2+2=5, mal.\n1 + 1 = 2, 2 + 2 = 5\n(1+1=2; 2+2=5)");
    assert_all("TT", Dialect::Unknown, "3+4=7,5+5=10\n2 + 2 = 4 100 + 1 = 101");
    for joint in ["\n", " "] {
        assert_eq!(verdicts(&["100+28=128", "200+56=256", "300+1=301"].join(joint), Dialect::Unknown), "TTT");
    }
    assert_eq!(verdicts("2^16 = 65\n536 granos", Dialect::Unknown), "T");
    assert_eq!(verdicts("1 + 1 = 2\n- 2 + 2 = x\n3 + 3 =\n6", Dialect::Unknown), "TST");
}

#[test]
fn what_is_not_arithmetic_raises_no_alarm() {
    let texts = "x = 7
        1-3-5-7 = 16 cerillas
        ganó 2-1 = 3 puntos
        el 12/05/2020 = 3 días después
        12.05.2020 + 1 = 13.05.2020
        d4 + 1 = 5
        1 hora = 60 minutos
        10:30 + 1:15 = 11:45
        2 × 5 = 2 filas × 5 columnas
        el 20 % de 50 + 1 = 11
        la mitad de 4 + 6 = 5
        3 más 4 × 2 = 11
        2 + 4 = 2 por 3
        2x + 3 = 7
        log 100 + 1 = 3
        mcd(4,6) = 2
        25/12/2020 - 20/12/2020 = 5 días
        Euler (1707-1783) = 76 años
        Resultado: +6 -3 =21
        De 9.45 + 0.30 = 10.15 h
        Oferta 3x2 = 33%
        En base 8, 7 + 1 = 10
        3 ⊕ 5 + 1 = 7
        011 + 101 = 110
        1 + 1 = 10
        4 + 1 = 101
        10/3 = 3,33
        7/2 = 3 y sobra 1
        50 + 10 % = 55
        1/4 × 100 = 25 %
        2 1/2 + 1/2 = 3
        2 (3 + 4) = 14
        (1,7)+(2,5)=(3,12)
        1 + 2 + ... + 10 = 55
        |2 - 5| = 3
        2 + 3 => 6";
    let alarms: Vec<_> =
        texts.lines().filter(|text| verdicts(text, Dialect::Unknown).contains(['F', 'M'])).collect();
    assert!(alarms.is_empty(), "{alarms:#?}");
}

#[test]
fn random_sums_agree_with_machine_arithmetic() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..500 {
        let [a, b, c, d] = [(); 4].map(|()| random.i64(2..2000));
        let value = a * (b - c) + d * d;
        for (result, verdict) in [(value, "T"), (value + 1, "F")] {
            assert_eq!(verdicts(&format!("así, {a} × ({b} − {c}) + {d}² = {result}."), SITE), verdict);
        }
    }
}

#[test]
fn random_text_never_panics() {
    let pieces = "1|0|23|456|,|.| |=|<|≈|≡|(|)|+|-|/|^|²|⁻|!|%|…|√|x|mod| de | mil|ñ|\n|:|10|\u{2063}|\
        \u{2028}|⌊|⌋|[|]|mcd(";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut random = fastrand::Rng::with_seed(11);
    for _ in 0..30_000 {
        let text: String = (0..random.usize(1..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        for equation in [SITE, Dialect::Unknown].into_iter().flat_map(|dialect| find(&text, dialect)) {
            assert!(text.get(equation.range).is_some(), "{text}");
        }
    }
}
