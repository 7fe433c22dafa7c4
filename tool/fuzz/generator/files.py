"""The second source of a program. Both sources use the header's templates, often with other arguments."""

from dataclasses import replace

from .calls import use
from .context import Context
from .functions import choose_may_throw, function_context, signature
from .markup import File, in_file, reducible
from .model import UNMANAGED, VOID, Function


def exported_function(c: Context, templates: list[Function]) -> tuple[str, Function]:
    name, result, may_throw = c.name("function"), c.pick([VOID, c.any_type()]), choose_may_throw(c)
    inner = function_context(c, result, may_throw)
    parameters, declarations, start = signature(inner, c.between(0, 1), defaults=False)
    start += "".join(reducible(f"{use(inner, template) or ''}\n") for template in templates)
    head = f"{result.spelling} {name}({declarations})"
    text = in_file(File.HEADER, head + ";\n") + in_file(File.OTHER, f"{head} {{\n{start}{inner.function_body()}}}\n")
    return reducible(text), Function(name, result, parameters, may_throw)


def shared_address(c: Context, template: Function) -> str:
    """An instantiation has one address, whichever file takes it."""
    name = c.name("function")
    address = f"(void *)&{template.callee.partition('<')[0]}<{c.pick(UNMANAGED).spelling}>"
    c.program.uses.append(lambda c: c.show(f"(int)({name}() == {address})"))
    head = f"void *{name}() noexcept"
    return reducible(in_file(File.HEADER, head + ";\n") + in_file(File.OTHER, f"{head} {{ return {address}; }}\n"))


def other_source(c: Context) -> str:
    templates = [function for function in c.functions if function.template_parameter]
    text, function = exported_function(replace(c, keeps_templates_unmanaged=c.chance(0.7)), templates)
    c.functions.append(function)
    c.program.frequent_uses += [lambda c: use(c, function), lambda c: use(c, c.pick(templates))]
    return text + shared_address(c, templates[0])
