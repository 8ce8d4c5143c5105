<?php
declare(strict_types=1);

/** What one pair of brackets encloses. */
final class Place
{
    public string $owner = '';
    public int $depth = 0;
    public bool $inClass = false;
    public bool $anonymous = false;
    public bool $local = false;
    public bool $conditional = false;
    /** Open blocks of the `if (…): … endif;` syntax. */
    public int $colonBlocks = 0;
    /** The place that the next brace opens, once a declaration has begun. */
    public ?Place $body = null;
    /** @var list<string> the modifiers and attributes since the last declaration */
    public array $tags = [];
    /** The token before its opening bracket. */
    public ?PhpToken $opener = null;

    public function inner(string $name = ''): Place
    {
        $inner = new Place();
        $inner->owner = trim("$this->owner.$name", '.');
        $inner->depth = $this->depth + ($name === '' ? 0 : 1);
        $inner->local = $this->local;
        $inner->conditional = $this->conditional || $this->colonBlocks > 0;
        return $inner;
    }
}
