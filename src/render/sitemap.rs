//! The list of pages for search engines.

use crate::text::address;

pub const ADDRESS: &str = "sitemap.xml";
/// The protocol's limit for one file.
const MAX_ADDRESSES: usize = 50_000;

fn xml(root: &str, item: &str, addresses: &[&str], base_url: &str) -> String {
    let base_url = html_escape::encode_text(base_url);
    let mut xml = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <{root} xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n"
    );
    for address in addresses {
        xml += &format!("<{item}><loc>{base_url}{}</loc></{item}>\n", address::url(address));
    }
    xml + &format!("</{root}>\n")
}

/// Makes one sitemap or, past the limit, several and their index. Each comes with its address.
pub fn files(pages: &[&str], base_url: &str) -> Vec<(String, String)> {
    if pages.len() <= MAX_ADDRESSES {
        return vec![(ADDRESS.into(), xml("urlset", "url", pages, base_url))];
    }
    let parts = pages.chunks(MAX_ADDRESSES).zip(1..);
    let mut files: Vec<_> = parts
        .map(|(part, number)| (format!("sitemap-{number}.xml"), xml("urlset", "url", part, base_url)))
        .collect();
    let index =
        xml("sitemapindex", "sitemap", &Vec::from_iter(files.iter().map(|file| file.0.as_str())), base_url);
    files.push((ADDRESS.into(), index));
    files
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_sitemap_is_split_under_an_index() {
        let files = super::files(&["a.html"; 50_001], "https://example.org/");
        let sizes =
            Vec::from_iter(files.iter().map(|(name, xml)| (name.as_str(), xml.matches("<loc>").count())));
        assert_eq!(sizes, [("sitemap-1.xml", 50_000), ("sitemap-2.xml", 1), ("sitemap.xml", 2)]);
    }
}
