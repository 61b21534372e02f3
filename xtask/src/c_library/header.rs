//! Generates the C header, with cbindgen.

use anyhow::Result;
use quote::ToTokens;
use syn::{Attribute, Expr, Item, Stmt, Visibility};

use crate::generated::Generated;
use crate::host;

pub const PATH: &str = "c-library/cipher16.h";

/// Each part of the header: the line of docs that puts an item there, and its condition.
const PARTS: [(&str, &str); 3] = [
    (" Only on AVR.", "defined __AVR__"),
    (
        " Only on AVR with EECR.",
        "defined __AVR__ && !defined __AVR_XMEGA__",
    ),
    (" Only on the MSP430.", "defined __MSP430__"),
];

pub fn generate() -> Result<Generated> {
    // cbindgen reads no macros, so it gets their expansion, with the items of both CPUs.
    let mut cargo = host::cross_cargo();
    cargo.args([
        "rustc",
        "--quiet",
        "--package=cipher16-c",
        "--profile=check",
        "--target-dir",
    ]);
    cargo.arg(host::build_directory("c-library/header")?);
    let expansion = host::capture(cargo.args(["--", "--cfg=cbindgen", "-Zunpretty=expanded"]))?;
    let mut items = Vec::new();
    collect(syn::parse_file(&expansion)?.items, &mut items);

    let mut body = String::new();
    for (line, condition) in PARTS {
        let part = items
            .extract_if(.., |item| take_doc_line(item, line))
            .collect();
        body += &format!(
            "#if {condition}\n\n{}#endif /* {condition} */\n\n",
            declarations(part)?
        );
    }
    body.insert_str(0, &declarations(items)?);
    let frame = String::from_utf8(host::read(&host::root().join("c-library/frame.h"))?)?;
    Ok(Generated::new(
        PATH,
        frame.replace("/* DECLARATIONS */\n\n", &body),
    ))
}

/// Finds the public items, in modules and in unnamed constants.
fn collect(items: Vec<Item>, found: &mut Vec<Item>) {
    for item in items {
        match item {
            Item::Mod(module) => collect(module.content.unwrap_or_default().1, found),
            Item::Const(syn::ItemConst { ident, expr, .. }) if ident == "_" => {
                if let Expr::Block(block) = *expr {
                    let inner =
                        block
                            .block
                            .stmts
                            .into_iter()
                            .filter_map(|statement| match statement {
                                Stmt::Item(item) => Some(item),
                                _ => None,
                            });
                    collect(inner.collect(), found);
                }
            }
            Item::Const(syn::ItemConst {
                vis: Visibility::Public(_),
                ..
            })
            | Item::Struct(syn::ItemStruct {
                vis: Visibility::Public(_),
                ..
            })
            | Item::Fn(syn::ItemFn {
                vis: Visibility::Public(_),
                ..
            }) => found.push(item),
            _ => {}
        }
    }
}

fn take_doc_line(item: &mut Item, line: &str) -> bool {
    let (Item::Struct(syn::ItemStruct { attrs, .. })
    | Item::Fn(syn::ItemFn { attrs, .. })
    | Item::Const(syn::ItemConst { attrs, .. })) = item
    else {
        return false;
    };
    let is_line =
        |attribute: &mut Attribute| attribute.to_token_stream().to_string().contains(line);
    attrs.extract_if(.., is_line).count() > 0
}

/// cbindgen's text for the items, and a check of each context's layout.
fn declarations(items: Vec<Item>) -> Result<String> {
    let mut config = cbindgen::Config::from_file(host::root().join("c-library/cbindgen.toml"))
        .map_err(anyhow::Error::msg)?;
    let mut checks = String::new();
    for item in &items {
        if let Item::Struct(context) = item {
            let words = context.fields.iter().find_map(|field| match &field.ty {
                syn::Type::Array(array) => array
                    .len
                    .to_token_stream()
                    .to_string()
                    .parse::<usize>()
                    .ok(),
                _ => None,
            });
            checks.extend(
                words.map(|words| format!("C16_CHECK_LAYOUT({}, {})\n", context.ident, 2 * words)),
            );
            config.export.include.push(context.ident.to_string());
        }
    }
    let source = host::build_directory("c-library/header")?.join("items.rs");
    host::write(
        &source,
        String::from_iter(items.iter().map(|item| item.to_token_stream().to_string())),
    )?;
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(source)
        .generate()?
        .write(&mut text);
    let blocks = [String::from_utf8(text)?, checks];
    Ok(blocks
        .iter()
        .map(|block| block.trim())
        .filter(|block| !block.is_empty())
        .map(|block| format!("{block}\n\n"))
        .collect())
}
