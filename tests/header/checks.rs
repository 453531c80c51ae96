//! The end of the header, which turns two mistakes into compile errors.

const ALIGNMENT: &str = "\
/* -fpack-struct or #pragma pack would let a state lie at an address that faults on a Cortex-M0. */
struct nq_after_a_byte_ {
    char byte;
    nq_search state;
};
#if defined(__i386__) || defined(NQ_MAX_N)
#define NQ_STATE_ALIGNMENT_ __alignof__(uint32_t)
#else
#define NQ_STATE_ALIGNMENT_ __alignof__(uint64_t)
#endif
typedef char nq_states_must_be_aligned_so_do_not_pack_structs_in_this_file
    [offsetof(struct nq_after_a_byte_, state) >= NQ_STATE_ALIGNMENT_ ? 1 : -1];
";

const MASK_ARRAYS: &str = "\
/*
 * A C compiler may only warn of a pointer to the wrong kind of mask, and the call then gives a wrong
 * answer. So each call that takes masks is first tried, inside sizeof, on a type that takes no other
 * pointer. That adds no code, and each argument is evaluated once.
 */
typedef union __attribute__((__transparent_union__)) {
    const nq_mask *masks;
} nq_mask_array_;
typedef union __attribute__((__transparent_union__)) {
    const nq_search_mask *masks;
} nq_search_mask_array_;
#define NQ_TRY_(name, types, ...) \\
    ((void)sizeof(__extension__((int(*) types)0)(__VA_ARGS__)), name(__VA_ARGS__))
";

/// `items` are the header's declarations, and `renamed` those that have a symbol for each width.
pub fn section(items: &str, renamed: &[String]) -> String {
    let macros = |suffix: &str| -> String {
        let calls = calls_with_masks(items);
        let declared = calls.filter(|(name, _)| suffix.is_empty() || renamed.contains(name));
        declared.map(|(name, types)| call_macro(&(name + suffix), &types)).collect()
    };
    format!(
        "#if defined(__GNUC__)\n{ALIGNMENT}#endif\n\n\
         #if defined(__GNUC__) && !defined(__cplusplus)\n{MASK_ARRAYS}\n\
         #if !defined(NQ_MAX_N)\n{}#elif NQUEENS_H_WIDTH == 8\n{}#else\n{}#endif\n#endif\n\n",
        macros(""),
        macros("_8"),
        macros("_16")
    )
}

fn call_macro(name: &str, types: &[String]) -> String {
    format!("#define {name}(...) NQ_TRY_({name}, \\\n    ({}), __VA_ARGS__)\n", types.join(", "))
}

/// Each function that takes masks, and the types on which to try its arguments.
fn calls_with_masks(items: &str) -> impl Iterator<Item = (String, Vec<String>)> {
    items.split("\nnq_status ").skip(1).filter_map(|declaration| {
        let (name, parameters) = declaration.split_once(");")?.0.split_once('(')?;
        let mut types: Vec<String> = parameters.split(',').map(trial_type).collect();
        let last_masks = types.iter().rposition(|name| name.ends_with("_array_"))?;
        if last_masks + 1 < types.len() {
            types.splice(last_masks + 1.., ["...".into()]);
        }
        Some((name.into(), types))
    })
}

/// The call itself checks every argument but the masks, so here those may be loose.
fn trial_type(parameter: &str) -> String {
    let name = parameter.split_whitespace().find(|&word| word != "const").unwrap();
    match parameter.contains('*') {
        true if name.ends_with("_mask") => format!("{name}_array_"),
        true => "const void *".into(),
        false => name.into(),
    }
}
