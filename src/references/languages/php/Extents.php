<?php
declare(strict_types=1);

/** Where declarations start and end, among tokens that the parser accepted. Places are indexes of tokens. */
final class Extents
{
    /** @var array<int, int> for each bracket, the one that it pairs with */
    private array $partners = [];

    /** @param list<PhpToken> $tokens */
    public function __construct(private array $tokens)
    {
        $open = [];
        foreach ($tokens as $at => $token) {
            if ($token->is([ord('('), ord('['), ord('{'), T_ATTRIBUTE, T_CURLY_OPEN, T_DOLLAR_OPEN_CURLY_BRACES])) {
                $open[] = $at;
            } elseif ($token->is([ord(')'), ord(']'), ord('}')])) {
                $this->partners[$at] = array_pop($open);
                $this->partners[$this->partners[$at]] = $at;
            }
        }
    }

    /** The first attribute, modifier or keyword of the declaration whose name is here. */
    public function start(int $at): int
    {
        $before = [ord(';'), ord('{'), ord('}'), ord('('), ord(','), ord(':'), T_CLOSE_TAG, T_INLINE_HTML];
        while ($at > 0 && !$this->tokens[$at - 1]->is($before)) {
            $at = min($at - 1, $this->partners[$at - 1] ?? $at);
        }
        return $at;
    }

    /** The brace that closes the body of the function or type whose name is here, or its semicolon. */
    public function endOfBody(int $at): int
    {
        $end = $this->next($at, [ord('{'), ord(';'), T_CLOSE_TAG]);
        return $this->partners[$end] ?? $end;
    }

    /** The last token of the constant, property or parameter whose name is here. A property's hooks end it. */
    public function endOfItem(int $at, bool $mayHaveHooks): int
    {
        $end = $this->next($at, [ord(';'), ord(','), ord(')'), T_CLOSE_TAG, ...($mayHaveHooks ? [ord('{')] : [])]);
        if ($this->tokens[$end]->is(ord('{'))) {
            return $this->partners[$end];
        }
        return $this->tokens[$end]->is(ord(';')) ? $end : $end - 1;
    }

    /**
     * The next of these tokens that is in no further brackets.
     * @param list<int> $wanted
     */
    public function next(int $at, array $wanted): int
    {
        while ($at < count($this->tokens) - 1 && !$this->tokens[$at]->is($wanted)) {
            $at = max($at, $this->partners[$at] ?? $at) + 1;
        }
        return min($at, count($this->tokens) - 1);
    }

    /** A string can span lines. */
    public function lastLine(int $at): int
    {
        return $this->tokens[$at]->line + substr_count(rtrim($this->tokens[$at]->text), "\n");
    }
}
