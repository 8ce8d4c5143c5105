<?php
declare(strict_types=1);

/** Finds the constants, variables, properties and enum cases among tokens that the parser accepted. */
final class Variables
{
    private const PROMOTES = '/^(public|protected|private|readonly)\b/i';

    /** @param list<PhpToken> $tokens */
    public function __construct(private array $tokens, private Extents $extents)
    {
    }

    /**
     * What the token here declares.
     * @return list<array{name: string, kind: string, at: int, end: int, debatable?: true}>
     */
    public function declaredBy(int $at, Place $place): array
    {
        $token = $this->tokens[$at];
        return match (true) {
            $token->is(T_CONST) => $this->constants($at, $place->inClass ? 'field' : 'variable'),
            $token->is(T_CASE) && $place->inClass => [$this->item($at + 1, 'enum-member')],
            $token->is(T_VARIABLE) && $place->inClass => [$this->item($at, 'field')],
            $token->is(T_FUNCTION) && $place->inClass => $this->promotedParameters($at),
            $token->is(T_VARIABLE) && !$place->local && $this->startsAssignment($at) => [$this->item($at, 'variable')],
            // No definition holds the variables of a script's loops and closures.
            $token->is(T_VARIABLE) && $place->depth === 0 && $this->isBound($at) => [$this->item($at, 'variable') + ['debatable' => true]],
            $this->holdsFunction($at) => [$this->item($at, 'variable') + ['debatable' => true]],
            $token->is([T_STRING, T_NAME_FULLY_QUALIFIED]) => $this->defined($at),
            default => [],
        };
    }

    /** `$name = function () {}`, `$name = static fn () => 1` */
    public function holdsFunction(int $at): bool
    {
        return $this->tokens[$at]->is(T_VARIABLE) && $this->tokens[$at + 1]->is(ord('='))
            && $this->tokens[$at + ($this->tokens[$at + 2]->is(T_STATIC) ? 3 : 2)]->is([T_FUNCTION, T_FN]);
    }

    // `const A = 1, B = 2;` has two, and `use const A;` has none.
    private function constants(int $at, string $kind): array
    {
        $found = [];
        $stops = [ord('='), ord(';'), ord('}'), T_CLOSE_TAG];
        while ($this->tokens[$at = $this->extents->next($at, $stops)]->is(ord('='))) {
            $found[] = $this->item($at++ - 1, $kind);
        }
        return $found;
    }

    private function promotedParameters(int $at): array
    {
        if (strtolower($this->tokens[$at + 1]->text) !== '__construct') {
            return [];
        }
        $found = [];
        for ($at += 3; $this->tokens[$at = $this->extents->next($at, [T_VARIABLE, ord(')')])]->is(T_VARIABLE); $at++) {
            $start = $this->extents->start($at);
            $before = array_column(array_slice($this->tokens, $start, $at - $start), 'text');
            if (preg_grep(self::PROMOTES, $before)) {
                $found[] = $this->item($at, 'field');
            }
        }
        return $found;
    }

    private function startsAssignment(int $at): bool
    {
        $afterStatement = $this->tokens[$at - 1] ?? null;
        return $this->tokens[$at + 1]->is(ord('='))
            && ($afterStatement?->is([ord(';'), ord('{'), ord('}'), T_CLOSE_TAG, T_INLINE_HTML]) ?? true);
    }

    private function isBound(int $at): bool
    {
        return $this->tokens[$at + 1]->is(ord('=')) || ($this->tokens[$at - 1] ?? null)?->is(T_AS);
    }

    // `define('NAME', 1)`
    private function defined(int $at): array
    {
        $isMember = [T_OBJECT_OPERATOR, T_NULLSAFE_OBJECT_OPERATOR, T_DOUBLE_COLON];
        if (strtolower(ltrim($this->tokens[$at]->text, '\\')) !== 'define' || ($this->tokens[$at - 1] ?? null)?->is($isMember)) {
            return [];
        }
        [$bracket, $literal, $comma] = array_pad(array_slice($this->tokens, $at + 1, 3), 3, null);
        if (!$bracket->is(ord('(')) || !$literal->is(T_CONSTANT_ENCAPSED_STRING) || !$comma->is(ord(','))) {
            return [];
        }
        $name = str_replace('\\\\', '\\', substr($literal->text, 1, -1));
        $end = $this->extents->next($at + 2, [ord(')')]);
        return $name === '' ? [] : [['name' => $name, 'kind' => 'variable', 'at' => $at + 2, 'end' => $end]];
    }

    private function item(int $at, string $kind): array
    {
        $token = $this->tokens[$at];
        $end = $this->extents->endOfItem($at, $kind === 'field' && $token->is(T_VARIABLE));
        return ['name' => ltrim($token->text, '$'), 'kind' => $kind, 'at' => $at, 'end' => $end];
    }
}
