#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"

prose_of() { awk '/^```/ { inside = !inside; next } !inside' "$1"; }

anchors_of() { prose_of "$1" | sed -n 's/^#\+ //p' | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

for page in "$SOURCE"/{README,CHANGELOG}.md "$SOURCE"/{docs,docs/guides,samples}/*.md; do
    while read -r link; do
        file=${link%%#*}
        target=${file:+${page%/*}/}${file:-$page}
        [[ -e $target ]] || fail "$page: $link leads to no file"
        [[ $link != *#* ]] || grep -qxF -- "${link#*#}" <(anchors_of "$target") || fail "$page: $link leads to no heading"
    done < <(prose_of "$page" | grep -oP '\]\(\K(?!https?:)[^)]+')
done
