# Turns the cpp blocks of one Markdown page into sources in the current folder.
#
#   A block after a line that ends in "`NAME.h`:" or "`NAME.cpp`:" is saved as NAME.
#   A block with main() is a program.
#   Any other is a fragment. All go into fragments.cpp, below the page's #include lines, each in a namespace of its own.
#   A fragment is a function's body, unless a line starts as only a declaration at file scope can.
#
# What a fragment takes for granted is declared in a comment above it, which readers do not see:
#
#   <!-- given: osgserial::Document tile; void use(double height); -->

function located(line) { return "#line " line " \"" FILENAME "\"\n" }

function addFragment(    isDeclaration) {
    isDeclaration = ("\n" body) ~ /\n(namespace |template ?<|OSGSERIAL_|[A-Za-z][^ (]* [^ (=]+\([^\n]*\) \{)/
    includes = includes blockIncludes
    fragments = fragments "namespace line" start " {\n" given (isDeclaration ? "" : "auto sample = [] {\n")
    fragments = fragments located(start) body (isDeclaration ? "" : "};\n") "}\n"
}

function endBlock() {
    if (name == "" && text ~ /int main\(/) name = "line" start ".cpp"
    if (name == "") addFragment()
    else printf "%s%s", located(start), text >name
    if (name ~ /\.h$/) includes = includes "#include \"" name "\"\n"
}

/^ *```/ && !inside {
    inside = 1
    language = $0
    sub(/^ *`+ */, "", language)
    start = NR + 1
    text = body = blockIncludes = ""
    next
}

/^ *```/ {
    if (language == "cpp") endBlock()
    inside = 0
    name = given = ""
    next
}

inside && language == "cpp" {
    text = text $0 "\n"
    if (/^ *#include/) blockIncludes = blockIncludes located(NR) $0 "\n"
    body = body (/^ *#(include|pragma once)/ ? "" : $0) "\n"
    next
}

inside && language !~ /^(sh|console|html)$/ && /^ *#include|[)}];( *\/\/.*)?$/ {
    print FILENAME ":" NR ": this looks like C++, so mark its block as cpp" >"/dev/stderr"
    exit 1
}

!inside && (inGiven || /^ *<!-- given:/) {
    sub(/^ *<!-- given:/, "")
    inGiven = !sub(/-->$/, "")
    given = given located(NR) $0 "\n"
    next
}

!inside && NF { name = match($0, /`[A-Za-z_]+\.(h|cpp)`:$/) ? substr($0, RSTART + 1, RLENGTH - 3) : "" }

END { if (includes fragments != "") printf "%s%s", includes, fragments >"fragments.cpp" }
