"""The raw-patch FocalErrorNet of a recipe in PyTorch, timed. Prints JSON.

Usage: networks_pytorch.py RECIPE.json THREADS BATCH cpu|cuda
The backbone runs once a patch and the head 200 times. Patches are ready in memory, so cutting them costs it nothing;
sending them to a GPU and reading the answers back does count.
"""

import json
import sys
import time

import torch
from torch import nn
from torch.nn import functional as F

SAMPLES = 200


def depthwise(channels, size):
    """Within slices and then across them, as Shiftscope's is. It is also the faster way in PyTorch."""
    kernels = ((1, size, size), (size, 1, 1))
    return nn.Sequential(
        *(nn.Conv3d(channels, channels, k, padding=[side // 2 for side in k], groups=channels, bias=False) for k in kernels)
    )


class Block(nn.Module):
    def __init__(self, channels, kernels, ratio):
        super().__init__()
        self.sizes = [channels, channels, len(kernels) + 1]
        self.norm1, self.norm2 = nn.LayerNorm(channels), nn.LayerNorm(channels)
        self.split = nn.Linear(channels, sum(self.sizes))
        self.levels = nn.ModuleList(depthwise(channels, size) for size in kernels)
        self.mix, self.project = nn.Linear(channels, channels), nn.Linear(channels, channels)
        self.mlp = nn.Sequential(nn.Linear(channels, ratio * channels), nn.GELU(), nn.Linear(ratio * channels, channels))

    def forward(self, x):
        query, context, gates = self.split(self.norm1(x)).split(self.sizes, -1)
        gathered = 0
        for n, level in enumerate(self.levels):
            context = F.gelu(convolve(level, context))
            gathered = gathered + context * gates[..., n : n + 1]
        gathered = gathered + F.gelu(context.mean((1, 2, 3), keepdim=True)) * gates[..., -1:]
        x = x + self.project(query * self.mix(gathered))
        return x + self.mlp(self.norm2(x))


def convolve(layer, channels_last):
    return layer(channels_last.contiguous().permute(0, 4, 1, 2, 3)).permute(0, 2, 3, 4, 1)


class FocalErrorNet(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.embeds, self.stages, head, width = nn.ModuleList(), nn.ModuleList(), [], 2
        for stage, channels in enumerate(config["channels"]):
            stride = 2 if stage else config["stemStride"]
            self.embeds.append(nn.Conv3d(width, channels, stride, stride))
            blocks = (Block(channels, config["kernels"], config["mlpRatio"]) for _ in range(config["blocks"]))
            self.stages.append(nn.Sequential(*blocks))
            width = channels
        self.norm = nn.LayerNorm(width)
        for layer in config["head"]:
            head += [nn.Linear(width, layer["width"]), nn.GELU(), nn.Dropout(layer["dropout"])]
            width = layer["width"]
        self.head = nn.Sequential(*head, nn.Linear(width, 1), nn.Softplus())

    def forward(self, x, samples=1):
        for embed, stage in zip(self.embeds, self.stages):
            x = stage(convolve(embed, x))
        return self.head(self.norm(x.mean((1, 2, 3))).expand(samples, -1, -1))


def seconds(work, repeats, items):
    """For each item: on the clock, and of CPU."""
    work()
    clocks = (time.perf_counter, time.process_time)
    starts = [clock() for clock in clocks]
    for _ in range(repeats):
        work()
    return [(clock() - start) / (repeats * items) for clock, start in zip(clocks, starts)]


def main(recipe, threads, batch, device):
    torch.set_num_threads(threads)
    torch.manual_seed(0)
    with open(recipe, encoding="utf-8") as file:
        network = FocalErrorNet(json.load(file)["network"]).to(device)
    optimiser = torch.optim.Adam(network.parameters(), 5e-5)
    patches = torch.randn(batch, 33, 33, 33, 2)

    def infer(count):
        with torch.inference_mode():
            return torch.stack(torch.std_mean(network(patches[:count].to(device), SAMPLES), 0)).cpu()

    def train():
        optimiser.zero_grad()
        loss = (network(patches.to(device)) - 3).square().mean()
        loss.backward()
        optimiser.step()
        return loss.item()

    # It gets whichever size of batch suits it best.
    best = min((1, 4, batch), key=lambda count: seconds(lambda: infer(count), 2 * batch // count, count)[1])
    inference = seconds(lambda: infer(best), 8 * batch // best, best)
    print(json.dumps({"inference": inference, "training": seconds(train, 3, batch)}))


main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
