from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor
LAYER_CHUNKS: Layer
LAYER_CLAUSES: Layer
LAYER_ENTITIES: Layer
LAYER_ID: Layer
LAYER_LEMMAS: Layer
LAYER_NONE: Layer
LAYER_OFFSETS: Layer
LAYER_ROLES: Layer
LAYER_TAGS: Layer
LAYER_TARGETS: Layer
LAYER_TEXT: Layer
LAYER_TREES: Layer
LAYER_WORDS: Layer

class AnnotateRequest(_message.Message):
    __slots__ = ["batch", "want"]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    WANT_FIELD_NUMBER: _ClassVar[int]
    batch: Batch
    want: int
    def __init__(self, batch: _Optional[_Union[Batch, _Mapping]] = ..., want: _Optional[int] = ...) -> None: ...

class Batch(_message.Message):
    __slots__ = ["argument_details", "frame_details", "frames", "ids", "indexes", "layers", "lemmas", "lengths", "names", "offsets", "origins", "phrases", "probs", "tags", "texts", "words"]
    ARGUMENT_DETAILS_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    FRAME_DETAILS_FIELD_NUMBER: _ClassVar[int]
    IDS_FIELD_NUMBER: _ClassVar[int]
    INDEXES_FIELD_NUMBER: _ClassVar[int]
    LAYERS_FIELD_NUMBER: _ClassVar[int]
    LEMMAS_FIELD_NUMBER: _ClassVar[int]
    LENGTHS_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    OFFSETS_FIELD_NUMBER: _ClassVar[int]
    ORIGINS_FIELD_NUMBER: _ClassVar[int]
    PHRASES_FIELD_NUMBER: _ClassVar[int]
    PROBS_FIELD_NUMBER: _ClassVar[int]
    TAGS_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    argument_details: _containers.RepeatedCompositeFieldContainer[Detail]
    frame_details: _containers.RepeatedCompositeFieldContainer[Detail]
    frames: _containers.RepeatedScalarFieldContainer[int]
    ids: _containers.RepeatedScalarFieldContainer[str]
    indexes: _containers.RepeatedScalarFieldContainer[int]
    layers: _containers.RepeatedScalarFieldContainer[int]
    lemmas: bytes
    lengths: _containers.RepeatedScalarFieldContainer[int]
    names: _containers.RepeatedScalarFieldContainer[str]
    offsets: _containers.RepeatedScalarFieldContainer[int]
    origins: _containers.RepeatedScalarFieldContainer[int]
    phrases: _containers.RepeatedScalarFieldContainer[int]
    probs: _containers.RepeatedScalarFieldContainer[float]
    tags: bytes
    texts: _containers.RepeatedScalarFieldContainer[str]
    words: bytes
    def __init__(self, indexes: _Optional[_Iterable[int]] = ..., lengths: _Optional[_Iterable[int]] = ..., layers: _Optional[_Iterable[int]] = ..., ids: _Optional[_Iterable[str]] = ..., texts: _Optional[_Iterable[str]] = ..., origins: _Optional[_Iterable[int]] = ..., words: _Optional[bytes] = ..., tags: _Optional[bytes] = ..., lemmas: _Optional[bytes] = ..., offsets: _Optional[_Iterable[int]] = ..., names: _Optional[_Iterable[str]] = ..., phrases: _Optional[_Iterable[int]] = ..., frames: _Optional[_Iterable[int]] = ..., probs: _Optional[_Iterable[float]] = ..., frame_details: _Optional[_Iterable[_Union[Detail, _Mapping]]] = ..., argument_details: _Optional[_Iterable[_Union[Detail, _Mapping]]] = ...) -> None: ...

class Config(_message.Message):
    __slots__ = ["model", "options_json", "rolesets"]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_JSON_FIELD_NUMBER: _ClassVar[int]
    ROLESETS_FIELD_NUMBER: _ClassVar[int]
    model: str
    options_json: str
    rolesets: str
    def __init__(self, model: _Optional[str] = ..., rolesets: _Optional[str] = ..., options_json: _Optional[str] = ...) -> None: ...

class Description(_message.Message):
    __slots__ = ["annotates", "fingerprint", "labels", "name", "needs", "provides", "trains", "uses", "version"]
    ANNOTATES_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NEEDS_FIELD_NUMBER: _ClassVar[int]
    PROVIDES_FIELD_NUMBER: _ClassVar[int]
    TRAINS_FIELD_NUMBER: _ClassVar[int]
    USES_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    annotates: bool
    fingerprint: str
    labels: bool
    name: str
    needs: int
    provides: int
    trains: bool
    uses: int
    version: str
    def __init__(self, name: _Optional[str] = ..., version: _Optional[str] = ..., needs: _Optional[int] = ..., uses: _Optional[int] = ..., provides: _Optional[int] = ..., fingerprint: _Optional[str] = ..., labels: bool = ..., annotates: bool = ..., trains: bool = ...) -> None: ...

class Detail(_message.Message):
    __slots__ = ["char_end", "char_start", "position", "scores", "text"]
    class ScoresEntry(_message.Message):
        __slots__ = ["key", "value"]
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    CHAR_END_FIELD_NUMBER: _ClassVar[int]
    CHAR_START_FIELD_NUMBER: _ClassVar[int]
    POSITION_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    char_end: int
    char_start: int
    position: int
    scores: _containers.ScalarMap[str, float]
    text: str
    def __init__(self, position: _Optional[int] = ..., scores: _Optional[_Mapping[str, float]] = ..., text: _Optional[str] = ..., char_start: _Optional[int] = ..., char_end: _Optional[int] = ...) -> None: ...

class LabelReply(_message.Message):
    __slots__ = ["batch", "end"]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    batch: Batch
    end: bool
    def __init__(self, batch: _Optional[_Union[Batch, _Mapping]] = ..., end: bool = ...) -> None: ...

class LabelRequest(_message.Message):
    __slots__ = ["batch", "count", "first", "split"]
    BATCH_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SPLIT_FIELD_NUMBER: _ClassVar[int]
    batch: Batch
    count: int
    first: int
    split: str
    def __init__(self, split: _Optional[str] = ..., first: _Optional[int] = ..., count: _Optional[int] = ..., batch: _Optional[_Union[Batch, _Mapping]] = ...) -> None: ...

class TrainReply(_message.Message):
    __slots__ = ["done", "model", "stage", "total"]
    DONE_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    done: int
    model: bytes
    stage: str
    total: int
    def __init__(self, stage: _Optional[str] = ..., done: _Optional[int] = ..., total: _Optional[int] = ..., model: _Optional[bytes] = ...) -> None: ...

class TrainRequest(_message.Message):
    __slots__ = ["held_out", "seed", "train"]
    HELD_OUT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    TRAIN_FIELD_NUMBER: _ClassVar[int]
    held_out: Batch
    seed: int
    train: Batch
    def __init__(self, seed: _Optional[int] = ..., train: _Optional[_Union[Batch, _Mapping]] = ..., held_out: _Optional[_Union[Batch, _Mapping]] = ...) -> None: ...

class Layer(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
