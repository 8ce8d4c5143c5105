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
    # The predicate is compiled: a script block called for every node would take most of the time.
    foreach ($type in [TypeDefinitionAst], [FunctionMemberAst], [FunctionDefinitionAst]) {
        $isOfType = [type].GetMethod('IsInstanceOfType').CreateDelegate([Func[Ast, bool]], $type)
        foreach ($node in $tree.FindAll($isOfType, $true)) {
            if (Get-Kind $node) { $found.Add((Get-Definition $node (Get-NameLine $node $tokens $starts))) }
        }
    }
    , $found
}

function Get-Kind([Ast] $Node) {
    if ($Node -is [TypeDefinitionAst]) { return $Node.IsEnum ? 'enum' : 'class' }
    if ($Node -is [FunctionMemberAst]) { return 'method' }
    # A method holds a function of its own name.
    if ($Node -is [FunctionDefinitionAst] -and $Node.Parent -isnot [FunctionMemberAst]) { return 'function' }
}

function Get-Name([Ast] $Node) {
    $Node.Name -replace '^(global|local|private|script):(?=.)'
}

function Get-Definition([Ast] $Node, [int] $Line) {
    $definition = @{ name = Get-Name $Node; kind = Get-Kind $Node; line = $Line; tags = @(Get-Tag $Node $Line) }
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
    foreach ($before in @($Node.Attributes) + $Node.ReturnType) {
        if ($before) { $from = [Math]::Max($from, $before.Extent.EndOffset) }
    }
    $at = [Array]::BinarySearch($Starts, $from)
    for ($at = $at -lt 0 ? -bnot $at : $at; $Starts[$at] -lt $Node.Extent.EndOffset -and $Tokens[$at].Kind -ne 'LCurly'; $at++) {
        if ($Tokens[$at].Text -ceq $Node.Name) { return $Tokens[$at].Extent.StartLineNumber }
    }
    $Node.Extent.StartLineNumber
}

foreach ($path in [StreamReader]::new([Console]::OpenStandardInput()).ReadToEnd().Split([char] 0)) {
    if ($path) { [Console]::Out.WriteLine((ConvertTo-Json (Get-Answer $path) -Compress -Depth 3 -EscapeHandling EscapeNonAscii)) }
}
