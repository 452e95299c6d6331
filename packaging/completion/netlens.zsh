#compdef netlens

local verb
local -a specs
local expand='--expand=[which groups to open]:all, none or a depth:(all none)'
local view='--view=[how to draw the model]:view:(simple stored)'
local json='--json[print everything, as JSON]'
local -a inference=('--infer[work out the shapes that the file does not store]'
  '*--input=[give the type of an input]:NAME=TYPE: ')

if ((CURRENT > 2)) && [[ $words[2] == (info|export|tensor|extract|diff) ]]; then
  verb=$words[2]
  shift words
  ((CURRENT--))
fi

case $verb in
info)
  specs=($json $inference
    '--stats[read the weights, and add statistics]'
    '--map=[draw one figure of health by layer and kind of weight]:measure: '
    '--profile=[add the costliest nodes and modules]:profile:_files'
    ':model:_files') ;;
export)
  specs=($expand $view $inference
    '(-o --output)'{-o,--output=}'[the file to write]:picture:_files'
    '--graph=[the method or graph to draw]:name: '
    '--scale=[the size of the picture]:factor: '
    '--dark[use the dark colours]'
    '--transparent[leave out the background]'
    ':model:_files') ;;
tensor)
  specs=('(-o --output)'{-o,--output=}'[save the tensor for NumPy]:array:_files'
    '--dequantize[take the real numbers that a quantized tensor stands for]'
    '(--imaginary)--real[take the real part]'
    '(--real)--imaginary[take the imaginary part]'
    ':model:_files' ':tensor: ') ;;
extract)
  specs=($inference
    '(-o --output)'{-o,--output=}'[the file to write]:part:_files'
    '(--from --to)--group=[take this module or node]:path: '
    '(--group)*--from=[start at this value]:value: '
    '(--group)*--to=[end at this value]:value: '
    ':model:_files') ;;
diff)
  specs=($json
    '(--stored)--lifted[compare what the graphs compute]'
    '(--lifted)--stored[compare the stored nodes]'
    '--activations[compare a recording of each model]:first recording:_files:second recording:_files'
    '--tolerance=[the relative error that is no divergence]:number: '
    ':first model:_files' ':second model:_files') ;;
*)
  specs=($expand $view
    '--screenshot=[save the window and exit]:picture:_files'
    '--reuse-window[open the files in the netlens that is running]'
    '*:model:_files')
  ((CURRENT == 2)) && specs+=(':command or model: _alternative "commands\:command\:(info export tensor extract diff)" "files\:model\:_files"') ;;
esac

_arguments -S '(- : *)'{-h,--help}'[show the help]' '(- : *)--version[show the version]' \
    '*--pick=[take this one of several models or files of weights]:file: ' $specs
