#!/usr/bin/env bash
source "${BASH_SOURCE%/*}/common.sh"
use_prefix

page=$(groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/osgserial.1" 2>warnings)
[[ ! -s warnings ]] || fail "$(<warnings)"
expect_text "$(commands)" convert
expect_text "$(options_of convert)" --target-domain
common=$(sed -n '/^COMMON OPTIONS/,$p' <<<"$page")
for command in $(commands); do
    section=$(sed -n "/^   $command\$/,/^ \{0,3\}[A-Za-z]/p" <<<"$page")
    expect_text "$section" "osgserial $command"
    for option in $(options_of "$command"); do expect_text "$section$common" "$option"; done
done
