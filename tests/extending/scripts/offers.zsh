# offers.zsh FOLDER LINE: what an interactive zsh, with the completions in FOLDER, offers at the end of LINE.
zmodload zsh/zpty
print -r -- "fpath+=(${(q)1})" '
autoload compinit && compinit -u -d $PWD/zcompdump
compadd() {
    if (( ! ${@[(I)-[ADO]]} )); then
        local -a offers
        builtin compadd -O offers "$@"
        print -rl -- $offers >>offers
    fi
    builtin compadd "$@"
}
offer() { zle complete-word; exit }
zle -N offer
bindkey "^I" offer' >setup.zsh

: >offers
zpty shell zsh -f -i
zpty -w -n shell "source setup.zsh"$'\n'"$2"$'\t'
zpty -r shell >/dev/null
cat offers
