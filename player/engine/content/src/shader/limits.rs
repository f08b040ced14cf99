//! What a shader may not do, and how large it may be.

use naga::{AddressSpace, Block, Module, Span, Statement};

use super::Fault;
use super::tokens::Token;

/// These keep the compilers' recursion shallow.
const MAX_TOKENS: usize = 8192;
const MAX_TOKENS_IN_A_STATEMENT: usize = 512;
const MAX_NESTING: i32 = 32;
const MAX_ELSES: usize = 100;

const MAX_TYPE_BYTES: u32 = 4096;

/// The limit on expressions once every call has been inlined, as a driver will do.
const MAX_INLINED_SIZE: usize = 16_384;

/// Loops get as many turns as keep one pixel within this many expressions, between a least and a most.
const WORK_FOR_A_PIXEL: usize = 1 << 18;
const MAX_TURNS: usize = 1024;

pub(super) fn start_of(span: Span) -> usize {
    span.to_range().map_or(0, |range| range.start)
}

pub(super) fn check_tokens(tokens: &[Token]) -> Result<(), Fault> {
    let (mut depth, mut length, mut elses) = (0, 0, 0);

    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(matches!(token.text, "(" | "[" | "{"))
            - i32::from(matches!(token.text, ")" | "]" | "}"));
        length = if matches!(token.text, ";" | "{" | "}") {
            0
        } else {
            length + 1
        };
        elses += usize::from(token.text == "else");

        let cause = match token.text {
            "@" => {
                "a shader has no attributes such as @fragment or @binding: the player calls its shade function"
            }
            "enable" | "requires" | "diagnostic" | "override" => {
                "a shader cannot use enable, requires, diagnostic or override"
            }
            "is_out_of_turns" => "the name is_out_of_turns is the player's own",
            _ if index == MAX_TOKENS => "a shader is limited to 8,192 words and signs",
            _ if depth > MAX_NESTING => "a shader's brackets are limited to 32 inside one another",
            _ if length > MAX_TOKENS_IN_A_STATEMENT => {
                "a statement is limited to 512 words and signs"
            }
            _ if elses > MAX_ELSES => "a shader is limited to 100 else branches",
            _ => continue,
        };
        return Err(Fault(token.at, cause.to_owned()));
    }

    // The compiler would go on into what the player adds after the file, and complain of that.
    match tokens.last() {
        Some(last) if depth > 0 => Err(Fault(
            last.at,
            "the file ends with a bracket still open".to_owned(),
        )),
        _ => Ok(()),
    }
}

/// Returns how many turns the shader's loops may make in all, for one pixel.
pub(super) fn check_module(module: &Module) -> Result<usize, Fault> {
    let fault = |span, cause: &str| Err(Fault(start_of(span), cause.to_owned()));

    if let Some((handle, _)) = module
        .global_variables
        .iter()
        .find(|(_, global)| global.space != AddressSpace::Private)
    {
        return fault(
            module.global_variables.get_span(handle),
            "a shader's only variables outside a function are var<private>; pass values in Params",
        );
    }
    if let Some((handle, _)) = module
        .types
        .iter()
        .find(|(_, ty)| ty.inner.size(module.to_ctx()) > MAX_TYPE_BYTES)
    {
        return fault(
            module.types.get_span(handle),
            "an array or a struct is limited to 4,096 bytes",
        );
    }

    // A function comes after all that it calls.
    let mut sizes: Vec<usize> = Vec::new();
    for (handle, function) in module.functions.iter() {
        let mut size = 1 + function.expressions.len();

        visit(&function.body, &mut |statement| match statement {
            Statement::Call { function, .. } => {
                size += sizes.get(function.index()).unwrap_or(&MAX_INLINED_SIZE)
            }
            _ => size += 1,
        });
        if *sizes.push_mut(size) > MAX_INLINED_SIZE {
            return fault(
                module.functions.get_span(handle),
                "with each of its calls written out, a function is limited to 16,384 operations",
            );
        }
    }

    Ok((WORK_FOR_A_PIXEL / sizes.into_iter().max().unwrap_or(1)).min(MAX_TURNS))
}

/// The rewriting works on words, so its result is checked on the compiler's own reading of it.
pub(super) fn check_loops_are_guarded(module: &Module) -> Result<(), Fault> {
    let (mut loops, mut guards) = (0, 0);

    for (_, function) in module.functions.iter() {
        visit(&function.body, &mut |statement| match *statement {
            Statement::Loop { .. } => loops += 1,
            Statement::Call { function, .. } => {
                guards += usize::from(
                    module.functions[function].name.as_deref() == Some("is_out_of_turns"),
                )
            }
            _ => {}
        });
    }

    match loops == guards {
        true => Ok(()),
        false => Err(Fault(
            0,
            "this shader has a loop that cannot be bounded".to_owned(),
        )),
    }
}

fn visit(block: &Block, each: &mut impl FnMut(&Statement)) {
    for statement in block {
        each(statement);

        match statement {
            Statement::Block(inner) => visit(inner, each),
            Statement::If {
                accept: first,
                reject: second,
                ..
            }
            | Statement::Loop {
                body: first,
                continuing: second,
                ..
            } => {
                visit(first, each);
                visit(second, each);
            }
            Statement::Switch { cases, .. } => {
                cases.iter().for_each(|case| visit(&case.body, each))
            }
            _ => {}
        }
    }
}
