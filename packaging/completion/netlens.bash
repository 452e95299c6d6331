# Bash completion for netlens. Where this offers nothing, bash offers file names.
_netlens() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} options
    COMPREPLY=()
    # Bash splits --expand=all into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    case ${COMP_WORDS[1]} in
    info) options='--json --stats --map --profile --infer --input' ;;
    export) options='-o --output --graph --expand --view --scale --dark --transparent --infer --input' ;;
    tensor) options='-o --output --dequantize --real --imaginary' ;;
    extract) options='-o --output --group --from --to --infer --input' ;;
    diff) options='--json --lifted --stored --activations --tolerance' ;;
    *) options='--expand --view --screenshot --reuse-window' ;;
    esac

    if [[ $previous == --expand ]]; then
        compopt +o default 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W 'all none' -- "$word")
    elif [[ $previous == --view ]]; then
        compopt +o default 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -W 'simple stored' -- "$word")
    elif [[ $previous =~ ^--(graph|map|scale|input|group|from|to|tolerance)$ ]]; then
        compopt +o default 2>/dev/null
    elif [[ $word == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$options --pick -h --help --version" -- "$word")
    elif ((COMP_CWORD == 1)) && mapfile -t COMPREPLY < <(compgen -W 'info export tensor extract diff' -- "$word") &&
        ((${#COMPREPLY[@]})); then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
    return 0
}
complete -o default -F _netlens netlens
