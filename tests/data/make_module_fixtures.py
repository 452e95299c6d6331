"""Writes pickled modules to checkpoint/flow, each with what running it shows. Needs PyTorch 2.1 or later; run it here.

NAME.json has the inputs, the type of each layer's first result, the FLOPs, and the pairs of layers of which the second
is handed the very tensor that the first returned.
"""

import json
import math
import pathlib

import torch
from torch import nn
from torch.nn import functional
from torch.utils.flop_counter import FlopCounterMode


def type_text(tensor):
    return f"{str(tensor.dtype).removeprefix('torch.')}[{','.join(map(str, tensor.shape))}]"


def tensors_in(value):
    if isinstance(value, (list, tuple)):
        return [tensor for each in value for tensor in tensors_in(each)]
    return [value] if torch.is_tensor(value) else []


def observe(model, inputs, layers):
    made, edges, types, hooks = {}, set(), {}, []
    for path, layer in layers.items():

        def before(_, arguments, path=path):
            edges.update((made[id(each)][0], path) for each in tensors_in(arguments) if id(each) in made)

        def after(_, __, result, path=path):
            made.update({id(each): (path, each) for each in tensors_in(result)})
            types.setdefault(path, type_text(tensors_in(result)[0]))

        hooks += [layer.register_forward_pre_hook(before), layer.register_forward_hook(after)]
    with FlopCounterMode(display=False) as counter, nn.attention.sdpa_kernel(nn.attention.SDPBackend.MATH):
        result = model(*inputs)
    for hook in hooks:
        hook.remove()
    return {
        "inputs": [type_text(each) for each in inputs],
        "outputs": [type_text(each) for each in tensors_in(result)],
        "layers": list(types),
        "types": types,
        "edges": sorted(edges),
        "flops": counter.get_total_flops(),
    }


def save(name, model, *inputs, layers=None, folder="checkpoint/flow"):
    def is_layer(module):
        return isinstance(module, nn.MultiheadAttention) or not list(module.children())

    layers = layers or {path: each for path, each in model.named_modules() if is_layer(each)}
    facts = observe(model, inputs, layers)
    pathlib.Path(folder).mkdir(exist_ok=True)
    pathlib.Path(folder, f"{name}.json").write_text(json.dumps(facts) + "\n")
    torch.save(model, f"{folder}/{name}.pt")


class Mixed(nn.Module):
    """Methods, functions, operators, constants, tuples, a weight that is read directly and a layer called twice."""

    def __init__(self):
        super().__init__()
        self.head = nn.ModuleDict({"a-b": nn.Linear(4, 3)})
        self.ops = nn.Sequential(nn.Conv2d(2, 4, 3, padding=1), nn.Tanh())
        self.act = nn.ReLU()
        self.rnn = nn.GRU(4, 2, batch_first=True, bidirectional=True)
        self.mix = nn.Parameter(torch.ones(4, 4))

    def forward(self, x, rows):
        x = self.act(self.ops(x))
        left, right = x.chunk(2, 1)
        x = torch.cat([-right, 2**left], dim=1) + torch.tensor([1.0])
        x = functional.max_pool2d(functional.interpolate(x, scale_factor=2.0), 4)
        x = x.view(x.size(0), x.shape[1], -1).permute(0, 2, 1) @ self.mix / math.sqrt(x.shape[1])
        x = x.masked_fill(x <= 0, -math.inf)[:, rows][..., None, : x.shape[-1]].mean(2).half().float()
        steps, last = self.rnn(self.act(x))
        return self.head["a-b"](steps), (last, steps.max(dim=1).values)


class Join(nn.Module):
    def forward(self, parts):
        return torch.cat(parts, 1)


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.second, self.first = nn.Conv2d(2, 2, 1), nn.Conv2d(2, 2, 1)

    def forward(self, x):
        return x + self.second(self.first(x))


class Routed(nn.Module):
    """Each layer records its number and those of its sources."""

    def __init__(self):
        super().__init__()
        self.model = nn.Sequential(nn.Conv2d(3, 2, 1), Block(), nn.Conv2d(2, 2, 1), Join(), nn.Conv2d(6, 2, 1))
        for index, (layer, sources) in enumerate(zip(self.model, [-1, -1, -2, [-1, 1, 0], -1], strict=True)):
            layer.i, layer.f = index, sources

    def forward(self, x):
        results = []
        for layer in self.model:
            if layer.f != -1:
                x = [results[each] for each in layer.f] if isinstance(layer.f, list) else results[layer.f]
            x = layer(x)
            results.append(x)
        return x


class Backwards(nn.Sequential):
    def forward(self, x):
        return self[0](self[1](x))


class Conv2d(nn.Conv2d):
    """Has the name of one of torch.nn's layers, and another shape."""

    def forward(self, x):
        return super().forward(x)[..., ::2]


def main():
    torch.manual_seed(0)
    images = nn.Sequential(
        nn.Sequential(nn.ZeroPad2d(1), nn.Conv2d(3, 4, 3, stride=2, bias=False), nn.BatchNorm2d(4), nn.ReLU6()),
        nn.ConvTranspose2d(4, 4, 2, stride=2, groups=2),
        nn.MaxPool2d(3, stride=1, ceil_mode=True),
        nn.Upsample(scale_factor=2),
        nn.PixelShuffle(2),
        nn.AdaptiveMaxPool2d((None, 4)),
        nn.Flatten(2),
        nn.Unflatten(2, (-1, 8)),
        nn.GLU(),
        nn.Linear(4, 2),
    )
    save("images", images, torch.zeros(2, 3, 8, 8))
    words = nn.Sequential(nn.Embedding(5, 4), nn.LayerNorm(4), nn.LSTM(4, 3, num_layers=2, proj_size=2))
    save("words", words, torch.zeros(7, 2, dtype=torch.int64))
    save("traced", torch.fx.symbolic_trace(Mixed()), torch.zeros(2, 2, 6, 6), torch.tensor([0, 2]))
    transformer = nn.Transformer(4, 2, 1, 1, 6, dropout=0.5, activation="gelu")
    transformer.decoder.layers[0].norm_first = True
    save("transformer", transformer, torch.zeros(5, 2, 4), torch.zeros(3, 2, 4))
    routed = Routed()
    save("routed", routed, torch.zeros(1, 3, 4, 4), layers={f"model.{each.i}": each for each in routed.model})

    block = nn.Sequential(nn.Linear(2, 2), nn.Tanh())
    torch.save(nn.Sequential(block, block[0], block), "checkpoint/flow/shared.pt")
    holder = Block()
    holder.body = nn.Sequential(nn.Linear(2, 2), nn.Tanh())
    holder.backwards = Backwards(nn.Linear(2, 2), nn.Tanh())
    torch.save(holder, "checkpoint/flow/unknown.pt")
    torch.save(nn.Sequential(nn.Conv2d(1, 1, 1), Conv2d(1, 1, 1), nn.ReLU()), "checkpoint/flow/same_name.pt")
    looped = nn.Sequential(nn.Tanh())
    looped.append(looped)
    torch.save(looped, "checkpoint/flow/looped.pt")
    torch.save(images.state_dict(), "checkpoint/flow/images_state.pt")


if __name__ == "__main__":
    main()
