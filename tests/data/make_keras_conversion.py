"""Writes conversions/keras_*.keras and their .tflite. Needs TensorFlow and Keras 3; made with 2.19.1 and 3.15.1."""

import tempfile
from pathlib import Path

import keras
import numpy
import tensorflow
from keras import layers


def save(name, model):
    random = numpy.random.default_rng(0)
    model.set_weights([random.uniform(0.1 if "variance" in each.name else -1, 1, each.shape) for each in model.weights])
    path = Path(__file__).parent / f"conversions/{name}.keras"
    model.save(path)
    with tempfile.TemporaryDirectory() as folder:
        model.export(folder, verbose=False)
        path.with_suffix(".tflite").write_bytes(tensorflow.lite.TFLiteConverter.from_saved_model(folder).convert())


image = keras.Input((12, 12, 3), 1, name="image")
x = layers.ReLU(6)(layers.BatchNormalization()(layers.Conv2D(4, 3, 2, "same", use_bias=False)(image)))
y = layers.Conv2D(4, 1)(layers.DepthwiseConv2D(3, padding="same", activation="relu")(x))
x = layers.Add()([x, layers.PReLU(shared_axes=[1, 2])(y)])
x = layers.Dense(6, "tanh")(layers.Flatten()(layers.MaxPooling2D()(x)))
# The last two layers have weights of one shape, and names against their order.
x = layers.Dense(6, "relu", name="dense_9")(layers.Dropout(0.1)(x))
save("keras_cnn", keras.Model(image, layers.Dense(6, "softmax", name="dense_8")(x)))

# With an open batch size, the converter moves blocks into the batch for the dilation, and adds the bias after that.
dilated = [layers.Conv2D(4, 3, dilation_rate=2), layers.PReLU(shared_axes=[1, 2]), layers.Conv2D(4, 1, name="last")]
save("keras_dilated", keras.Sequential([keras.Input((8, 8, 3)), *dilated]))
