"""Writes large exports of four architectures, with tiny weights. Needs PyTorch and transformers.

usage: make_models.py FOLDER
"""

import sys
from pathlib import Path

import torch
import transformers
from torch import nn
from torch.export.experimental import _export_forward_backward

WIDTH = 8


class Translator(nn.Module):
    def __init__(self):
        super().__init__()
        sizes = {"vocab_size": 32, "d_model": WIDTH, "d_kv": 4, "d_ff": 16, "num_heads": 2}
        self.model = transformers.T5ForConditionalGeneration(
            transformers.T5Config(num_layers=24, use_cache=False, **sizes)
        )

    def forward(self, source, target):
        return self.model(input_ids=source, decoder_input_ids=target)[0]


class Expert(nn.Module):
    def __init__(self):
        super().__init__()
        self.gate, self.up, self.down = (nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(3))

    def forward(self, x):
        return self.down(nn.functional.silu(self.gate(x)) * self.up(x))


class Mixture(nn.Module):
    def __init__(self, experts):
        super().__init__()
        self.attention = nn.MultiheadAttention(WIDTH, 2, batch_first=True)
        self.norm, self.router = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, experts)
        self.experts = nn.ModuleList(Expert() for _ in range(experts))

    def forward(self, x):
        x = self.norm(x + self.attention(x, x, x, need_weights=False)[0])
        shares = self.router(x).softmax(-1).unsqueeze(-2)
        return x + (torch.stack([expert(x) for expert in self.experts], -1) * shares).sum(-1)


class TimedBlock(nn.Module):
    def __init__(self, channels):
        super().__init__()
        self.first = nn.Sequential(nn.GroupNorm(2, channels), nn.SiLU(), nn.Conv2d(channels, WIDTH, 3, padding=1))
        self.second = nn.Sequential(nn.GroupNorm(2, WIDTH), nn.SiLU(), nn.Conv2d(WIDTH, WIDTH, 3, padding=1))
        self.time, self.shortcut = nn.Linear(WIDTH, WIDTH), nn.Conv2d(channels, WIDTH, 1)
        self.attention = nn.TransformerEncoderLayer(WIDTH, 2, 16, batch_first=True)

    def forward(self, x, time):
        x = self.shortcut(x) + self.second(self.first(x) + self.time(time)[:, :, None, None])
        return self.attention(x.flatten(2).transpose(1, 2)).transpose(1, 2).reshape(x.shape)


class UNet(nn.Module):
    LEVELS, BLOCKS = 4, 5

    def __init__(self):
        super().__init__()
        self.down = nn.ModuleList(TimedBlock(WIDTH) for _ in range(self.LEVELS * self.BLOCKS))
        self.up = nn.ModuleList(TimedBlock(2 * WIDTH) for _ in range(self.LEVELS * self.BLOCKS))

    def forward(self, x, time):
        skips = []
        for index, block in enumerate(self.down, 1):
            skips.append(block(x, time))
            x = nn.functional.avg_pool2d(skips[-1], 2) if index % self.BLOCKS == 0 else skips[-1]
        for index, block in enumerate(self.up):
            x = nn.functional.interpolate(x, scale_factor=2.0) if index % self.BLOCKS == 0 else x
            x = block(torch.cat([x, skips.pop()], 1), time)
        return x


class Training(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(*(nn.TransformerEncoderLayer(WIDTH, 2, 16, 0.0) for _ in range(12)))

    def forward(self, x, target):
        return nn.functional.mse_loss(self.layers(x), target)


def main():
    folder = Path(sys.argv[1])
    export, tokens, states = torch.export.export, torch.randint(32, (1, 6)), torch.randn(1, 6, WIDTH)
    recipes = {
        "t5": lambda: export(Translator().eval(), (tokens, tokens.clone())),
        "experts": lambda: export(nn.Sequential(*(Mixture(32) for _ in range(12))).eval(), (states,)),
        "unet": lambda: export(UNet().eval(), (torch.randn(1, WIDTH, 32, 32), torch.randn(1, WIDTH))),
        "training": lambda: _export_forward_backward(export(Training(), (states, states.clone()))),
    }
    for name, recipe in recipes.items():
        torch.export.save(recipe(), folder / f"{name}.pt2")


if __name__ == "__main__":
    main()
