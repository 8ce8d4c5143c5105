# Lists what PowerShell's own parser says each file defines. PowerShell 7; the code is parsed, never run.
using namespace System.Collections.Generic
using namespace System.IO
using namespace System.Management.Automation.Language

$ErrorActionPreference = 'Stop'

# The parser also reports what this machine lacks, such as a module or a base class. The syntax of such a file is sound.
$NotSyntax = @(
    'CannotLoadAssemblyFromUncPath', 'CustomAttributeTypeNotFound', 'ErrorLoadingAssembly', 'ModuleNotFoundDuringParse',
    'TypeNotFound', 'WorkflowNotSupportedInPowerShellCore'
)

function Get-Answer([string] $Path) {
    try { $source = [File]::ReadAllText($Path) }
    catch { return @{ error = $_.Exception.Message; reason = 'unreadable' } }
    $tokens = $problems = $null
    # Without its path, so that no `using module` reads the files beside it.
    $tree = [Parser]::ParseInput($source, [ref] $tokens, [ref] $problems)
    foreach ($problem in $problems) {
        if ($problem.ErrorId -notin $NotSyntax) {
            return @{ error = "line $($problem.Extent.StartLineNumber): $($problem.Message)" }
        }
    }
    $starts = [int[]] $tokens.Extent.StartOffset
    $found = [List[hashtable]]::new()
    foreach ($type in [TypeDefinitionAst], [MemberAst], [FunctionDefinitionAst]) {
        foreach ($node in $tree.FindAll((Get-Predicate $type), $true)) {
            $kind = Get-Kind $node
            if ($kind) { $found.Add((Get-Definition $node (Get-NameLine $node $tokens $starts) (Get-Name $node) $kind)) }
        }
    }
    # To assign to a variable again defines nothing, though some tools list it. So they do a script block's variables.
    $declared = [HashSet[string]]::new([StringComparer]::OrdinalIgnoreCase)
    foreach ($node in $tree.FindAll((Get-Predicate ([AssignmentStatementAst])), $true)) {
        foreach ($variable in Get-AssignedVariable $node) {
            $definition = Get-Definition $node $variable.Extent.StartLineNumber (Get-Name $variable) 'variable'
            if ($definition.depth) { continue }
            if ($definition.local -or -not $declared.Add($definition.name)) {
                $definition.Remove('also')
                $definition.debatable = $true
            }
            $found.Add($definition)
        }
    }
    foreach ($node in $tree.ParamBlock.Parameters) {
        $definition = Get-Definition $node $node.Name.Extent.StartLineNumber (Get-Name $node.Name) 'variable'
        $definition.Remove('also')
        $found.Add($definition + @{ debatable = $true })
    }
    , $found
}

# It is compiled: a script block called for every node would take most of the time.
function Get-Predicate([type] $Type) {
    [type].GetMethod('IsInstanceOfType').CreateDelegate([Func[Ast, bool]], $Type)
}

# `$a, [int] $b = …` has two. `$env:A` is the environment's, and `$null = …` discards a value.
function Get-AssignedVariable([AssignmentStatementAst] $Node) {
    if ($Node.Operator -ne 'Equals') { return }
    foreach ($target in $Node.GetAssignmentTargets()) {
        while ($target -is [AttributedExpressionAst]) { $target = $target.Child }
        if ($target -isnot [VariableExpressionAst] -or $target.VariablePath.IsDriveQualified) { continue }
        if ($target.VariablePath.UserPath -ne 'null') { $target }
    }
}

function Get-Kind([Ast] $Node) {
    if ($Node -is [TypeDefinitionAst]) { return $Node.IsEnum ? 'enum' : 'class' }
    if ($Node -is [FunctionMemberAst]) { return 'method' }
    if ($Node -is [PropertyMemberAst]) { return $Node.Parent.IsEnum ? 'enum-member' : 'field' }
    # A method holds a function of its own name.
    if ($Node -is [FunctionDefinitionAst] -and $Node.Parent -isnot [FunctionMemberAst]) { return 'function' }
}

function Get-Name([Ast] $Node) {
    ($Node.Name ?? $Node.VariablePath.UserPath) -replace '^(global|local|private|script):(?=.)'
}

function Get-Definition([Ast] $Node, [int] $Line, [string] $Name, [string] $Kind) {
    $definition = @{ name = $Name; kind = $Kind; line = $Line; endLine = $Node.Extent.EndLineNumber }
    if ($Node.Extent.StartLineNumber -lt $Line) { $definition.headerLine = $Node.Extent.StartLineNumber }
    if ($Kind -in 'variable', 'field', 'enum-member') { $definition.also = $Kind }
    else { $definition.tags = @(Get-Tag $Node $Line) }
    $owners = [List[string]]::new()
    for ($outer = $Node.Parent; $outer; $outer = $outer.Parent) {
        if (Get-Kind $outer) { $owners.Insert(0, (Get-Name $outer)) }
        if ($outer -is [FunctionDefinitionAst] -or $outer -is [ScriptBlockExpressionAst]) { $definition.local = $true }
        # Loops and `switch` are the labelled statements.
        if ($outer -is [IfStatementAst] -or $outer -is [TryStatementAst] -or
            $outer -is [TrapStatementAst] -or $outer -is [LabeledStatementAst]) {
            $definition.conditional = $true
        }
    }
    if ($owners.Count) { $definition.owner = $owners -join '.' }
    $definition.depth = $owners.Count
    $definition
}

function Get-Tag([Ast] $Node, [int] $Line) {
    if ($Node.IsFilter) { 'filter' }
    if ($Node.IsWorkflow) { 'workflow' }
    if ($Node.IsConstructor) { 'constructor' }
    if ($Node.IsHidden) { 'hidden' }
    if ($Node.IsStatic) { 'static' }
    if ($Node.Attributes.Count) { 'decorated' }
    if ($Node.Name -ne (Get-Name $Node)) { 'scoped' }
    if ($Node.Parameters.Count -and $Node.Parameters[-1].Extent.EndLineNumber -gt $Line) { 'multi-line signature' }
}

# A name has no extent. It is the first token of the definition, past its attributes and return type, that spells it.
function Get-NameLine([Ast] $Node, [Token[]] $Tokens, [int[]] $Starts) {
    $from = $Node.Extent.StartOffset
    foreach ($before in @($Node.Attributes) + $Node.ReturnType + $Node.PropertyType) {
        if ($before) { $from = [Math]::Max($from, $before.Extent.EndOffset) }
    }
    $at = [Array]::BinarySearch($Starts, $from)
    for ($at = $at -lt 0 ? -bnot $at : $at; $Starts[$at] -lt $Node.Extent.EndOffset -and $Tokens[$at].Kind -ne 'LCurly'; $at++) {
        if ($Tokens[$at].Text -cin $Node.Name, ('$' + $Node.Name)) { return $Tokens[$at].Extent.StartLineNumber }
    }
    $Node.Extent.StartLineNumber
}

foreach ($path in [StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd().Split([char] 0)) {
    if ($path) { [Console]::Out.WriteLine((ConvertTo-Json (Get-Answer $path) -Compress -Depth 3 -EscapeHandling EscapeNonAscii)) }
}
