#!/usr/bin/env bash
# completion.sh SHELL: each offers_in_SHELL prints what that shell offers at the end of a line.
source "${BASH_SOURCE%/*}/common.sh"
use_prefix
shell=$1

offers_in_bash() {
    read -ra COMP_WORDS <<<"$1."
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    COMP_WORDS[COMP_CWORD]=${COMP_WORDS[COMP_CWORD]%.}
    # shellcheck disable=SC1091
    source "$prefix/share/bash-completion/completions/osgserial"
    _osgserial
    printf '%s\n' "${COMPREPLY[@]}"
}

offers_in_fish() {
    # shellcheck disable=SC2016
    HOME=$work fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
        "$prefix/share/fish/vendor_completions.d/osgserial.fish" "$1" | cut -f1
}

offers_in_zsh() { zsh -f "${BASH_SOURCE%/*}/offers.zsh" "$prefix/share/zsh/site-functions" "$1"; }

# expect_offers LINE WORDS
expect_offers() {
    local offered wanted
    offered=$("offers_in_$shell" "$1" | sort -u)
    wanted=$(tr ' ' '\n' <<<"$2" | sort -u)
    [[ -n $wanted && $offered == "$wanted" ]] || fail "after \"$1\" $shell offers \"$offered\", not \"$wanted\""
}

expect_offers "osgserial " "$(commands)"
expect_offers "osgserial --plugin a.so conv" convert
expect_offers "osgserial convert a.osgb --images " "keep embed external"
touch picture.png
[[ $shell == bash ]] || expect_offers "osgserial render a.osgb -o pict" picture.png # Bash falls back on files itself.
for command in $(commands); do expect_offers "osgserial $command --" "$(options_of "$command")"; done
