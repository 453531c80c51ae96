# Makes LLVM's Xtensa assembly fit for GNU as.
#
# A function loads its addresses and large numbers from literals, which must lie just before it.
# LLVM writes them while the section of the function before is still open. There they would be out
# of reach, or under -mtext-section-literals would keep that other function in the firmware. So
# each function's literals are held back until its own section has begun.
#
# Each section of code is opened by a macro, so that it can have the name that a linker script
# sends to flash. Set the symbol .Lnqueens_in_irom to get .irom0.text.* in place of .text.*.

function refuse(reason) {
    print FILENAME ":" FNR ": " reason ": " $0 >"/dev/stderr"
    refused = 1
    exit 1
}

function without_comma(word) {
    sub(/,.*/, "", word)
    return word
}

BEGIN {
    print ".macro code_section name"
    print ".ifdef .Lnqueens_in_irom"
    print "\t.section .irom0.text.\\name,\"ax\",@progbits"
    print ".else"
    print "\t.section .text.\\name,\"ax\",@progbits"
    print ".endif"
    print ".endm"
}

$1 ~ /^\./ && $1 !~ /:$/ && $2 != "=" &&
    $1 !~ /^\.(literal|literal_position|section|text|p2align|type|size|globa?l|set|file|ident)$/ &&
    $1 !~ /^\.(byte|short|long|quad|ascii|asciz|space|zero)$/ {
    refuse("unknown directive")
}

# GCC writes no such note, and ld warns if only some objects have one.
$1 == ".section" && $2 ~ /\.note\.GNU-stack/ { next }

$1 == ".literal_position" { next }

$1 == ".literal" {
    held = held $0 "\n"
    owner[without_comma($2)] = functions + 1
    next
}

$1 == ".section" || $1 == ".text" { section = without_comma($2) }

$1 == ".section" && section ~ /^\.text\./ {
    if ($2 != section ",\"ax\",@progbits") refuse("unknown kind of section")
    print "\tcode_section " substr(section, length(".text.") + 1)
    next
}

$1 == ".type" && $2 ~ /,@function$/ { starts_function[without_comma($2) ":"] = 1 }

$1 in starts_function {
    if (section !~ /^\.text\./ || section in taken) refuse("no section of its own")
    taken[section] = 1
    functions++
    if (held != "") printf "\t.literal_position\n%s\t.p2align\t2\n", held
    held = ""
}

$1 == "l32r" && owner[$3] != functions { refuse("not a literal of this function") }

{ print }

END {
    if (!refused && (held != "" || !functions)) refuse("a function is missing")
}
