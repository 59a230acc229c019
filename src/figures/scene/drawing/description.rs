//! The alt text of a scene whose author gives none: a list of what it draws.

use indexmap::IndexMap;

use crate::facts::phrase::{Notation, Phrase, phrase};
use crate::figures::scene::geometry::Shape;
use crate::figures::scene::geometry::curve::Sort;
use crate::figures::scene::geometry::point::Point;
use crate::figures::scene::geometry::straight::Reach;
use crate::figures::scene::meaning::{Construction, Exhibit};

/// A noun in the singular and the plural, and whether it is feminine.
type Noun = (&'static str, &'static str, bool);

const POINT: Noun = ("punto", "puntos", false);

fn noun(shape: &Shape) -> Option<Noun> {
    Some(match shape {
        Shape::Point(_) => POINT,
        Shape::Straight(straight) => match straight.reach {
            Reach::Line => ("recta", "rectas", true),
            Reach::Ray => ("semirrecta", "semirrectas", true),
            Reach::Segment => ("segmento", "segmentos", false),
            Reach::Vector => ("vector", "vectores", false),
        },
        Shape::Circle(_) => ("circunferencia", "circunferencias", true),
        Shape::Arc(arc) if arc.is_sector => ("sector", "sectores", false),
        Shape::Arc(_) => ("arco", "arcos", false),
        Shape::Polygon(vertices) if vertices.len() == 3 => ("triángulo", "triángulos", false),
        Shape::Polygon(vertices) if vertices.len() == 4 => ("cuadrilátero", "cuadriláteros", false),
        Shape::Polygon(_) => ("polígono", "polígonos", false),
        Shape::Curve(curve) if curve.sort == Sort::Parametric => ("curva", "curvas", true),
        Shape::Curve(_) => ("gráfica de", "gráficas de", true),
        Shape::Region(_) => ("región sombreada", "regiones sombreadas", true),
        Shape::Corner(_) => ("ángulo", "ángulos", false),
        Shape::Family(family) => {
            return noun(&family.member)
                .filter(|noun| !noun.0.ends_with(" de"))
                .or(Some(("curva", "curvas", true)));
        }
        Shape::Text(..) => return None,
    })
}

fn first_argument(call: &str) -> Option<&str> {
    let (arguments, mut depth) = (call.split_once('(')?.1, 0);
    let is_end = |sign: char| {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        depth < 0 || (depth == 0 && sign == ',')
    };
    Some(&arguments[..arguments.find(is_end)?])
}

/// What a reader would call it: by its points, its name or its formula.
fn name<'p>(scene: &Construction<'p>, exhibit: &Exhibit<'p>) -> Option<String> {
    let of_point = |point: &Point<'p>| {
        Some(scene.names.iter().find(|named| named.1.point() == Some(*point))?.0.as_str())
    };
    let by_points = match exhibit.value.shape()? {
        Shape::Straight(straight) => [straight.from, straight.to].iter().map(of_point).collect(),
        Shape::Polygon(vertices) => vertices.iter().map(of_point).collect(),
        Shape::Curve(curve) if curve.sort != Sort::Parametric => {
            let written = &scene.text[exhibit.span.clone()];
            Some(first_argument(written).unwrap_or(written).into())
        }
        Shape::Family(_) => return None,
        _ => None,
    };
    by_points.or(exhibit.name.clone())
}

pub fn of(scene: &Construction) -> Phrase {
    // For each noun, the names, and how many have none.
    let mut sorts: IndexMap<Noun, (Vec<String>, usize)> = IndexMap::new();
    for exhibit in &scene.drawn {
        let Some((shape, noun)) = exhibit.value.shape().and_then(|shape| Some((shape, noun(shape)?))) else {
            continue;
        };
        let (names, unnamed) = sorts.entry(noun).or_default();
        match name(scene, exhibit) {
            Some(name) => names.push(name),
            None => *unnamed += if matches!(shape, Shape::Family(_)) { 2 } else { 1 },
        }
    }
    for mover in scene.movers.iter().rev().filter(|mover| mover.point().is_some()) {
        let names = &mut sorts.entry(POINT).or_default().0;
        if !names.contains(&mover.name) {
            names.insert(0, mover.name.clone());
        }
    }
    let mut said = Phrase::from("Figura");
    for (index, ((one, many, is_feminine), (names, unnamed))) in sorts.into_iter().enumerate() {
        let gendered =
            |masculine: &'static str, feminine: &'static str| if is_feminine { feminine } else { masculine };
        let listed = Phrase::list(names.iter().map(|name| Phrase::label(Notation::Name, name)));
        let words = match (names.len(), unnamed) {
            (0, 1) => phrase![gendered("un ", "una "), one],
            (1, 0) => phrase![gendered("el ", "la "), one, " ", listed],
            (_, 0) => phrase![gendered("los ", "las "), many, " ", listed],
            _ => phrase![gendered("varios ", "varias "), many],
        };
        said = phrase![said, if index == 0 { " con " } else { "; " }, words];
    }
    phrase![said, "."]
}
