#compdef @COMMANDS@
# Completion for every perfpipe command. Options come from the command's own --help, anything else
# is a file name, and make install fills in the list of commands.

[[ $PREFIX == -* ]] || { _files; return }

# After a wide option the description is on the next line, so join that first.
local -a choices=(${(f)"$(_call_program options $words[1] --help 2>/dev/null |
	sed -nE '/^ +(-., )?--[^ ]+( [^ ]+)?$/N; s/\n//
		s/^ +(-., )?(--[[:alnum:]-]+)[^ ]*( [^ ]+)?( +|$)/\2:/p')"})
_describe option choices
